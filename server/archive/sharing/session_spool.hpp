// The data folder, as the spool of a shared database. No file says what has been delivered: the
// database is asked at each start, so another database, or one from a backup, gets what it lacks.
#pragma once

#include <atomic>
#include <deque>
#include <future>

#include "server/archive/archive_files.hpp"
#include "server/archive/sharing/session_parcel.hpp"
#include "server/base/worker.hpp"

namespace chicane {

/// How the last round of deliveries went.
enum class DeliveryState : std::uint8_t { working, some_fail, database_away };

/// Only the archive's thread comes here, but for `ask` and `waiting`.
class SessionSpool {
 public:
  using Clock = std::chrono::steady_clock;

  /// The references outlive it. `worker` is the archive's thread.
  SessionSpool(ArchiveFiles& files, Worker& worker) : files_(&files), worker_(&worker) {}

  /// Runs `job(spool, arguments...)` on the archive's thread, and waits for its answer.
  template <class Job, class... Arguments>
  auto ask(Job job, const Arguments&... arguments) {
    const auto call = [&] { return std::invoke(job, *this, arguments...); };
    const auto task = std::make_shared<std::packaged_task<decltype(call())()>>(call);
    auto answer = task->get_future();
    worker_->post(asks_, 0, [task] { (*task)(); });
    return answer.get();
  }

  /// The sessions that the database may lack.
  std::size_t waiting() const { return waiting_; }

  /// Keeps `held` until the session is delivered, the database is found to be away, or a moment has
  /// passed. It lets go in the order in which it was given them.
  void hold_for_delivery(std::string id, std::shared_ptr<void> held);
  /// Call after every change to the folder, and once a second.
  void tend();
  void set_state(DeliveryState state);

  /// Those that something is held for, and then the oldest.
  std::vector<std::string> undelivered(std::size_t most,
                                       const std::set<std::string>& skipped) const;
  std::vector<std::string> delivered() const;
  bool has_sessions() const { return !files_->index().sessions().empty(); }
  bool has(const std::string& id) const { return find(id) != nullptr; }

  Result<std::string> fingerprint(const std::string& id) const;
  /// For a session that the database lacks. Nothing if it has gone, or is not filed yet.
  Result<std::optional<SessionParcel>> pack(const std::string& id);
  void mark_delivered(const std::string& id, const std::string& shared_id);

  Status amend(const std::string& id) { return files_->amend(id); }
  Status drop(const std::string& id);
  /// Deletes the copy of a session that has this id in the database, if it is known to be one.
  void drop_copy_of(const std::string& shared_id);

  /// It is made at the first call, and tells apart the rooms of one name on different servers.
  const std::string& folder_id();

  ArchiveFiles& files() { return *files_; }

 private:
  struct Held {
    std::string id;
    Clock::time_point deadline;
    std::shared_ptr<void> held;
  };

  /// Null if it has gone, or is still running.
  const StoredSession* find(const std::string& id) const;
  const ArchivePaths& paths() const { return files_->index().paths(); }

  ArchiveFiles* files_;
  Worker* worker_;
  Worker::Allowance asks_;
  std::deque<Held> held_;
  std::set<std::string> renamed_;
  std::string folder_id_;
  DeliveryState state_ = DeliveryState::working;
  Clock::time_point last_working_ = Clock::now();
  std::atomic<std::size_t> waiting_ = 1;  // Until the folder has been looked at.
};

}  // namespace chicane
