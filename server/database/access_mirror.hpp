// Keeps a server's copy of the shared locks and bans in step with the database, with one thread and
// one connection. While nothing changes, that takes one small transaction a second.
#pragma once

#include <future>
#include <thread>

#include "server/access/known_locks.hpp"
#include "server/access/shared_bans.hpp"
#include "server/database/store.hpp"

namespace chicane {

class AccessMirror {
 public:
  /// The settings have an enrolment. The references outlive the mirror.
  AccessMirror(const StoreSettings& settings, KnownLocks& locks, SharedBans& bans);

  /// Waits until the database has been read or has failed, for at most this long.
  void await_first_round(std::chrono::milliseconds limit) const { first_round_.wait_for(limit); }

 private:
  void run(const std::stop_token& stop, std::promise<void> first_round);
  Status make_round(const std::stop_token& stop);
  Status copy_locks(const std::stop_token& stop, std::int64_t latest);
  Status copy_bans(std::int64_t latest);
  Status deliver_bans();

  Store store_;
  std::shared_ptr<const Enrolment> enrolment_;
  KnownLocks* locks_;
  SharedBans* bans_;
  // The revisions that have been copied.
  std::int64_t locks_copied_ = 0;
  std::optional<std::int64_t> bans_copied_;
  /// What had been enrolled when the last whole round began.
  std::shared_ptr<const HostedBoards> judged_;
  std::future<void> first_round_;
  std::jthread thread_;
};

}  // namespace chicane
