// The ledgers, the leases and the inbox in a shared PostgreSQL. Whoever writes any of them calls
// `lock_league` first.
#pragma once

#include <map>

#include "server/access/room_lock.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

struct LedgerEnd {
  std::uint64_t length = 0;
  std::string head;
};

/// The right to run a championship. Its times are on the database's clock, since 1970.
struct SeasonLease {
  std::string holder;  // A server's id. Empty once it has been released.
  std::int64_t expires_us = 0;
  /// When the config was read that the rules on record came from.
  std::int64_t configured_us = 0;
  /// How many entries of its ledger Discord has been told of.
  std::uint64_t announced = 0;

  bool operator==(const SeasonLease&) const = default;
};

/// By championship.
using LeaseRows = std::map<std::string, SeasonLease>;

/// What has been written since some revision, and all the leases.
struct LeagueChanges {
  std::int64_t revision = 0;
  std::int64_t now_us = 0;
  LeaseRows leases;
  std::map<std::string, LedgerEnd> ledgers;  // By room.
  std::vector<LockedRoom> locks;
  bool has_inbox = false;
  /// It has everything, and not only what is new.
  bool is_whole = false;
};

/// Holds off the league's other writers until the transaction ends.
void lock_league(Transaction& sql);

/// It gives everything for revision 0, and if the database has gone back to a backup.
Result<LeagueChanges> league_changes_since(Transaction& sql, std::int64_t revision);

/// From after the first `skipped` entries up to the `length`.
Result<std::vector<std::string>> read_ledger_entries(Transaction& sql, const std::string& room,
                                                     std::uint64_t skipped, std::uint64_t length);
/// These are the last entries before `end`.
void add_ledger_entries(Transaction& sql, const std::string& room,
                        std::span<const std::shared_ptr<const std::string>> entries,
                        const LedgerEnd& end);
void add_ledger_lock(Transaction& sql, const LockedRoom& lock);

void write_lease(Transaction& sql, const std::string& championship, const SeasonLease& lease);

/// Its JSON.
Result<std::string> read_inbox_row(Transaction& sql);
bool has_inbox_receipt(Transaction& sql, const std::string& change_id);
void write_inbox_row(Transaction& sql, const std::string& contents,
                     std::span<const std::string> change_ids);

}  // namespace chicane
