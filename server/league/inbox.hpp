// What drivers have sent in for an admin: sign-ups, and reports of incidents. They are kept in
// inbox.json, and not in a ledger, because no admin has let that text be published. Any thread may
// call it.
#pragma once

#include <filesystem>
#include <mutex>

#include "server/base/published.hpp"
#include "server/base/worker.hpp"
#include "shared/formats/league/season.hpp"

namespace chicane {

inline constexpr std::size_t max_open_reports = 1000;
inline constexpr std::size_t max_reports_per_driver = 10;  // In one session.
/// Keys cost nothing to make, so one address must not be able to fill a list.
inline constexpr std::size_t max_sign_ups_per_origin = 64;

struct SignUp {
  std::string championship;
  SeasonEntry entry;
  std::string origin;
  std::string received_utc;
};

struct IncidentReport {
  std::uint64_t number = 0;
  std::string room;
  std::string session_id;
  std::string key;
  std::string name;
  Tick tick = 0;
  std::string text;
  std::string received_utc;
};

struct InboxContents {
  std::vector<SignUp> sign_ups;
  std::vector<IncidentReport> reports;  // Those that are open.
  std::uint64_t reports_received = 0;
};

Result<InboxContents> load_inbox(const std::filesystem::path& data);

class Inbox {
 public:
  Inbox(const std::filesystem::path& data, InboxContents contents);

  std::shared_ptr<const InboxContents> contents() const { return contents_.get(); }

  // These wait for the disk. After an error nothing has changed.

  /// It takes the place of the same key's earlier one.
  Status add(SignUp sign_up);
  /// Gives its number. If the driver has an open report of that tick with no text, this is its
  /// text.
  Result<std::uint64_t> add(IncidentReport report);
  Status remove_sign_up(const std::string& championship, const std::string& key);
  Status close_report(std::uint64_t number);

  /// Runs work that may wait, for a thread that must not. False if too much is waiting.
  bool post(Worker::Work work) { return worker_.post(requests_, 1, std::move(work)); }

 private:
  Status change(const std::function<Status(InboxContents&)>& edit);

  std::filesystem::path file_;
  std::mutex mutex_;
  Published<InboxContents> contents_;
  Worker::Allowance requests_{256};
  Worker worker_;
};

}  // namespace chicane
