// Keeps the ledgers and the inbox in the data folder level with those in the database: `pull`
// fetches what is new, and `push` delivers what the database lacks. For one thread at a time.
#pragma once

#include "server/database/league_rows.hpp"
#include "server/league/inbox.hpp"
#include "server/league/league.hpp"

namespace chicane {

class LeagueMirror {
 public:
  /// What a transaction has written.
  struct Pushed {
    std::shared_ptr<const LeagueView> league;
    std::shared_ptr<const StoredInbox> inbox;
  };

  /// The references outlive it. The key is in hex.
  LeagueMirror(League& league, Inbox& inbox, const RoomRegistry& rooms, std::string server_key);

  Result<LeagueChanges> pull(Transaction& sql);
  bool has_things_to_push() const;
  /// After `lock_league` and `pull`.
  Pushed push(Transaction& sql);
  /// Once its transaction has committed.
  Status confirm(const Pushed& pushed);
  /// After a failure, since the database may come back from a backup.
  void compare_afresh() { revision_ = 0; }

  /// From any thread. Until the database has answered, they all count.
  std::size_t undelivered_entries() const;

 private:
  using Lengths = std::map<std::string, std::uint64_t>;

  void take_locks(const LeagueChanges& changes);
  Status pull_ledger(Transaction& sql, const std::string& room, const LedgerEnd& end);
  Status pull_inbox(Transaction& sql);
  std::vector<LockedRoom> undelivered_locks() const;

  League* league_;
  Inbox* inbox_;
  const RoomRegistry* rooms_;
  std::string server_key_;
  std::int64_t revision_ = 0;
  // What the database has.
  Published<Lengths> lengths_;
  std::set<LockedRoom> locks_;
};

}  // namespace chicane
