#include "server/database/ban_changes.hpp"

#include "server/database/revisions.hpp"

namespace chicane {
namespace {

void add_ban_rows(Transaction& sql, std::string_view condition, const SqlValue& value,
                  std::vector<BanChange>& changes) {
  for (const SqlRow& row :
       sql.run(fmt::format("SELECT target, comment, is_lifted, changed_us FROM bans WHERE {}",
                           condition),
               {value})) {
    changes.push_back({row[0], row[1], sql_number(row[2]) != 0, sql_number(row[3])});
  }
}

}  // namespace

std::vector<BanChange> store_ban_changes(Transaction& sql, std::span<const BanChange> changes) {
  const std::int64_t revision = next_revision(sql, "bans");
  std::vector<BanChange> stored;
  for (const auto& [target, comment, is_lifted, changed_us] : changes) {
    sql.run(R"(INSERT INTO bans VALUES ($1, $2, $3, $4, $5) ON CONFLICT (target)
               DO UPDATE SET comment = $2, is_lifted = $3, changed_us = $4, revision = $5
               WHERE bans.changed_us < $4)",
            {target, comment, std::int64_t{is_lifted}, changed_us, revision});
    add_ban_rows(sql, "target = $1", target, stored);
  }
  return stored;
}

std::vector<BanChange> read_ban_changes(Transaction& sql, std::int64_t after) {
  std::vector<BanChange> changes;
  add_ban_rows(sql, "revision > $1", after, changes);
  return changes;
}

}  // namespace chicane
