// Amends a session whenever its decisions change, whichever server took them. So the one that took
// a decision may die before it has amended anything. It belongs to the courier's thread.
#pragma once

#include "server/archive/sharing/session_spool.hpp"
#include "server/database/store.hpp"

namespace chicane {

class DecisionFollower {
 public:
  using Clock = std::chrono::steady_clock;

  /// The references outlive it.
  DecisionFollower(const ArchiveSettings& settings, SessionSpool& spool, Store& store)
      : settings_(&settings), spool_(&spool), store_(&store) {}

  /// Amends the folder's copies, and notes what the database may lack. It does so once a second.
  void look();
  /// The next look finds every decision new.
  void forget() { seen_.clear(); }
  /// Amends what it has noted. True if some is left.
  Result<bool> catch_up(Clock::time_point deadline);

  /// At once, in the folder and in the database.
  Status amend(const std::string& id);

 private:
  /// The outer error is the database's, and the inner that of damaged results.
  Result<Status> amend_in_database(const std::string& id);

  const ArchiveSettings* settings_;
  SessionSpool* spool_;
  Store* store_;
  std::map<std::string, std::vector<Decision>> seen_;
  std::set<std::string> unamended_;
  Clock::time_point next_look_;
};

}  // namespace chicane
