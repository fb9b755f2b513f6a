// The one writer of the sign-ups and reports in the data folder. Any thread may call it.
#pragma once

#include <mutex>

#include "server/base/published.hpp"
#include "server/base/worker.hpp"
#include "server/league/inbox_contents.hpp"
#include "server/league/upstream.hpp"

namespace chicane {

inline constexpr std::size_t max_open_reports = 1000;
inline constexpr std::size_t max_reports_per_driver = 10;  // In one session.
/// Keys cost nothing to make, so one address must not be able to fill a list.
inline constexpr std::size_t max_sign_ups_per_origin = 64;
/// A repeated sign-up passes the other limits, but waits for the database like a new one.
inline constexpr std::size_t max_undelivered_inbox_changes = 10'000;

class Inbox {
 public:
  Inbox(std::filesystem::path data, StoredInbox stored);

  // These never wait.
  std::shared_ptr<const StoredInbox> stored() const { return stored_.get(); }
  std::shared_ptr<const InboxContents> contents() const;

  // These wait for the disk, and for a shared database while that is up. After an error nothing has
  // changed.

  /// With all that other servers have taken by now.
  std::shared_ptr<const InboxContents> current_contents();
  /// It takes the place of the same key's earlier one.
  Status add(SignUp sign_up);
  /// Gives its number. If the driver has an open report of that tick with no text, this is its
  /// text.
  Result<std::uint64_t> add(IncidentReport report);
  Status remove_sign_up(const std::string& championship, const std::string& key);
  Status close_report(std::uint64_t number);

  /// Runs work that may wait, for a thread that must not. False if too much is waiting.
  bool post(Worker::Work work) { return worker_->post(requests_, 1, std::move(work)); }

  // For the `Upstream` alone.

  /// Before any change. What the folder took on its own is then to be delivered. It calls `stop`
  /// before it goes.
  void share_with(Upstream& upstream);
  /// Runs the work that is waiting. Nothing may be posted afterwards.
  void stop() { worker_.reset(); }
  /// Takes the database's contents, which have the changes with these ids in them.
  Status merge(InboxContents shared, std::span<const std::string> delivered);

 private:
  using Draft = std::function<Result<InboxChange>(const InboxContents&)>;

  Status change(const Draft& draft);

  std::filesystem::path data_;
  Upstream* upstream_ = nullptr;
  std::mutex mutex_;
  Published<StoredInbox> stored_;
  Worker::Allowance requests_{256};
  std::optional<Worker> worker_{std::in_place};
};

}  // namespace chicane
