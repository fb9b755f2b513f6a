// Keeps the data folder and the database in step: it delivers sessions and amendments, and deletes
// the copies of removed sessions. It has one connection, and belongs to one thread.
#pragma once

#include "server/archive/sharing/decision_follower.hpp"
#include "server/archive/sharing/session_rows.hpp"
#include "server/archive/sharing/session_spool.hpp"
#include "server/database/shared_database.hpp"

namespace chicane {

class SessionCourier {
 public:
  /// The references outlive it.
  SessionCourier(const ArchiveSettings& settings, SessionSpool& spool);

  /// Works for a fraction of a second, or on one session. True if more could be done at once.
  bool work();

  Status amend(const std::string& id) { return decisions_.amend(id); }
  /// From the database and from this folder. The other servers then delete their copies.
  Status remove(const std::string& id);

 private:
  using Clock = std::chrono::steady_clock;

  // These fail if the database does, and say whether they have left anything.
  Result<bool> do_round();
  Result<bool> deliver_some();
  Result<bool> do_upkeep();
  Result<bool> expire_some();
  Status poll_removals();

  void note_outcome(const Result<bool>& round);
  /// `known` has all that the database knows under this id.
  Status reconcile(const std::string& id, std::span<const KnownSession> known);
  Status deliver(const std::string& id, bool is_id_taken);

  const ArchiveSettings* settings_;
  SessionSpool* spool_;
  Store store_;
  DecisionFollower decisions_;
  bool is_away_ = false;

  /// Sessions that may have been removed, or lost with the database, since they were delivered.
  std::set<std::string> doubted_;
  /// Those that failed although the database answers. They must not hold up the others.
  std::set<std::string> postponed_;
  Clock::time_point next_retry_;

  Clock::time_point next_upkeep_;
  std::int64_t last_removal_ = 0;
  Clock::time_point next_poll_;
  bool may_be_over_limits_ = false;
  Clock::time_point next_expiry_;
};

}  // namespace chicane
