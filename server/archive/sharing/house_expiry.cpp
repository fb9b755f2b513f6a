#include "server/archive/sharing/house_expiry.hpp"

#include "server/archive/retention.hpp"
#include "server/archive/sharing/session_rows.hpp"

namespace chicane {
namespace {

/// A row that has lost its files keeps a server from delivering its copy again. No folder keeps
/// this many house sessions by default.
constexpr std::int64_t max_empty_house_rows = 100'000;
/// Deliveries wait meanwhile.
constexpr std::int64_t max_expiries_at_once = 64;

std::vector<std::string> house_sessions_over_limit(Transaction& sql, SessionPart part) {
  const std::string_view column = column_of(part);
  std::int64_t excess =
      sql.number(fmt::format("SELECT SUM({}) FROM sessions WHERE house = 1", column)) -
      static_cast<std::int64_t>(default_limits[part]);
  std::vector<std::string> ids;
  if (excess <= 0) {
    return ids;
  }
  for (const SqlRow& row :
       sql.run(fmt::format(R"(SELECT id, {0} FROM sessions WHERE house = 1 AND {0} > 0 AND id <>
                            (SELECT id FROM sessions WHERE house = 1
                             ORDER BY ended_utc DESC, id DESC LIMIT 1)
                          ORDER BY ended_utc, id LIMIT $1)",
                           column),
               {max_expiries_at_once})) {
    if (excess > 0) {
      ids.push_back(row[0]);
      excess -= sql_number(row[1]);
    }
  }
  return ids;
}

bool delete_empty_house_rows(Transaction& sql) {
  return sql
      .text(R"(DELETE FROM sessions WHERE house = 1 AND id IN (
                 SELECT id FROM sessions
                 WHERE house = 1 AND has_results + replay_bytes + ghost_bytes = 0
                 ORDER BY ended_utc DESC, id DESC OFFSET $1 LIMIT $2) RETURNING id)",
            {max_empty_house_rows, max_expiries_at_once})
      .has_value();
}

}  // namespace

Result<bool> expire_house_sessions(Store& store) {
  bool has_found_any = false;
  for (const SessionPart part : session_parts) {
    const auto ids = store.transact(SqlAccess::read, house_sessions_over_limit, part);
    CHICANE_TRY(ids);
    // A transaction for each, since the totals of two sessions would not be locked in one order.
    for (const std::string& id : *ids) {
      CHICANE_TRY(store.transact(SqlAccess::write_rows, [&](Transaction& sql) {
        delete_session_parts(sql, id, {&part, 1});
        return true;
      }));
      has_found_any = true;
    }
  }
  return has_found_any ? Result<bool>(true)
                       : store.transact(SqlAccess::write_rows, delete_empty_house_rows);
}

}  // namespace chicane
