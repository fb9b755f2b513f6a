#include "server/database/league_rows.hpp"

namespace chicane {
namespace {

/// An entry may have 40 KB, and each statement has a time limit.
constexpr std::int64_t ledger_entries_per_query = 200;

std::int64_t next_league_revision(Transaction& sql) {
  return sql.number("UPDATE league_revision SET revision = revision + 1 RETURNING revision");
}

std::uint64_t sql_count(const std::string& field) {
  return static_cast<std::uint64_t>(sql_number(field));
}

void add_rows_since(Transaction& sql, std::int64_t revision, LeagueChanges& changes) {
  for (const SqlRow& row :
       sql.run("SELECT room, length, head FROM ledgers WHERE revision > $1", {revision})) {
    changes.ledgers[row[0]] = {sql_count(row[1]), row[2]};
  }
  for (const SqlRow& row :
       sql.run("SELECT server, room FROM ledger_locks WHERE revision > $1", {revision})) {
    changes.locks.push_back({row[0], row[1]});
  }
  // It comes last, so that no row means that one of these statements has failed.
  const std::int64_t inbox_revision = sql.number("SELECT revision FROM inbox");
  changes.has_inbox = inbox_revision > revision;
  changes.revision = inbox_revision > 0 ? changes.revision : 0;
}

}  // namespace

void lock_league(Transaction& sql) {
  sql.run("SELECT revision FROM league_revision FOR UPDATE");
}

Result<LeagueChanges> league_changes_since(Transaction& sql, std::int64_t revision) {
  LeagueChanges changes;
  for (const SqlRow& row : sql.run(
           R"(SELECT revision, CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000000 AS BIGINT),
                     championship, holder, expires_us, configured_us, announced
              FROM league_revision LEFT JOIN season_leases ON TRUE)")) {
    changes.revision = sql_number(row[0]);
    changes.now_us = sql_number(row[1]);
    if (!row[2].empty()) {
      changes.leases[row[2]] = {row[3], sql_number(row[4]), sql_number(row[5]), sql_count(row[6])};
    }
  }
  changes.is_whole = revision == 0 || changes.revision < revision;
  if (changes.revision != revision) {
    add_rows_since(sql, changes.is_whole ? 0 : revision, changes);
  }
  if (changes.revision == 0) {
    return fail("the table league_revision or inbox is empty; restore the database from a backup");
  }
  return changes;
}

Result<std::vector<std::string>> read_ledger_entries(Transaction& sql, const std::string& room,
                                                     std::uint64_t skipped, std::uint64_t length) {
  std::vector<std::string> entries;
  while (skipped + entries.size() < length) {
    const auto after = static_cast<std::int64_t>(skipped + entries.size());
    SqlRows rows = sql.run(R"(SELECT entry FROM ledger_entries
                              WHERE room = $1 AND number > $2 ORDER BY number LIMIT $3)",
                           {room, after, ledger_entries_per_query});
    if (rows.empty()) {
      return fail("it lacks entry {}. Restore the database from a backup", after + 1);
    }
    for (SqlRow& row : rows) {
      entries.push_back(std::move(row[0]));
    }
  }
  return entries;
}

void add_ledger_entries(Transaction& sql, const std::string& room,
                        std::span<const std::shared_ptr<const std::string>> entries,
                        const LedgerEnd& end) {
  auto number = static_cast<std::int64_t>(end.length - entries.size());
  for (const auto& entry : entries) {
    sql.run("INSERT INTO ledger_entries VALUES ($1, $2, $3)", {room, ++number, *entry});
  }
  sql.run(R"(INSERT INTO ledgers VALUES ($1, $2, $3, $4)
             ON CONFLICT (room) DO UPDATE SET length = $2, head = $3, revision = $4)",
          {room, number, end.head, next_league_revision(sql)});
}

void add_ledger_lock(Transaction& sql, const LockedRoom& lock) {
  sql.run("INSERT INTO ledger_locks VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          {lock.room, lock.server, next_league_revision(sql)});
}

void write_lease(Transaction& sql, const std::string& championship, const SeasonLease& lease) {
  sql.run(R"(INSERT INTO season_leases VALUES ($1, $2, $3, $4, $5) ON CONFLICT (championship)
             DO UPDATE SET holder = $2, expires_us = $3, configured_us = $4, announced = $5)",
          {championship, lease.holder, lease.expires_us, lease.configured_us,
           static_cast<std::int64_t>(lease.announced)});
}

Result<std::string> read_inbox_row(Transaction& sql) {
  std::optional<std::string> contents = sql.text("SELECT contents FROM inbox");
  if (!contents) {
    return fail("the table inbox is empty; restore the database from a backup");
  }
  return *std::move(contents);
}

bool has_inbox_receipt(Transaction& sql, const std::string& change_id) {
  return sql.text("SELECT id FROM inbox_receipts WHERE id = $1", {change_id}).has_value();
}

void write_inbox_row(Transaction& sql, const std::string& contents,
                     std::span<const std::string> change_ids) {
  for (const std::string& id : change_ids) {
    sql.run("INSERT INTO inbox_receipts VALUES ($1)", {id});
  }
  sql.run("UPDATE inbox SET contents = $1, revision = $2", {contents, next_league_revision(sql)});
}

}  // namespace chicane
