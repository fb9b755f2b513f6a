#include "server/archive/sharing/session_counts.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// Of a row of session_drivers named `d`. It is what session_driver_counts has as `newest`.
constexpr std::string_view driver_recency = "d.ended_utc || d.session || (9999999 - d.place)::text";

/// For json_to_recordset, so that one statement takes them all.
std::string driver_rows_json(std::span<const ListedDriver> drivers) {
  nlohmann::json rows = nlohmann::json::array();
  std::map<PublicKey, std::set<std::string>> names;
  for (const ListedDriver& driver : drivers) {
    if (std::set<std::string>& known = names[driver.key]; known.insert(driver.name).second) {
      rows.push_back({{"place", rows.size()},
                      {"driver", format_hex(driver.key)},
                      {"name", driver.name},
                      {"folded_name", driver.folded_name},
                      {"is_first", known.size() == 1 ? 1 : 0}});
    }
  }
  return rows.dump();
}

void uncount_driver(Transaction& sql, const std::string& driver, std::int64_t audience,
                    const std::string& name, std::int64_t sessions) {
  constexpr std::string_view its_row = "driver = $1 AND audience = $2 AND name = $3";
  // This waits for the row's lock, so the next statement sees what its last holder did.
  sql.run(
      fmt::format("UPDATE session_driver_counts SET sessions = sessions - $4 WHERE {}", its_row),
      {driver, audience, name, sessions});
  const std::optional<std::string> newest =
      sql.text(fmt::format(R"(SELECT {} FROM session_drivers d JOIN sessions s ON s.id = d.session
                     WHERE d.driver = $1 AND s.audience = $2 AND d.name = $3
                     ORDER BY d.ended_utc DESC, d.session DESC LIMIT 1)",
                           driver_recency),
               {driver, audience, name});
  if (newest) {
    sql.run(fmt::format("UPDATE session_driver_counts SET newest = $4 WHERE {}", its_row),
            {driver, audience, name, *newest});
  } else {
    sql.run(fmt::format("DELETE FROM session_driver_counts WHERE {}", its_row),
            {driver, audience, name});
  }
}

}  // namespace

void list_drivers(Transaction& sql, const std::string& id, std::span<const ListedDriver> drivers) {
  sql.run(R"(INSERT INTO session_drivers
             SELECT s.id, r.place, r.driver, r.name, r.is_first, s.ended_utc FROM sessions s,
               json_to_recordset($2) AS r (place bigint, driver text, name text, is_first bigint)
             WHERE s.id = $1)",
          {id, driver_rows_json(drivers)});
}

void count_session(Transaction& sql, const std::string& id, std::span<const ListedDriver> drivers) {
  sql.run(R"(INSERT INTO session_counts AS c
             SELECT subject, room, kind, track, audience, 1 FROM sessions WHERE id = $1
             ON CONFLICT (subject, room, kind, track, audience)
             DO UPDATE SET sessions = c.sessions + 1)",
          {id});
  sql.run(fmt::format(R"(INSERT INTO session_driver_counts AS c
             SELECT d.driver, s.audience, d.name, r.folded_name, d.is_first, {}
             FROM sessions s JOIN session_drivers d ON d.session = s.id
               JOIN json_to_recordset($2) AS r (place bigint, folded_name text) USING (place)
             WHERE s.id = $1 ORDER BY d.driver, d.name
             ON CONFLICT (driver, audience, name) DO UPDATE SET
               sessions = c.sessions + excluded.sessions,
               newest = GREATEST(c.newest, excluded.newest))",
                      driver_recency),
          {id, driver_rows_json(drivers)});
}

void uncount_session(Transaction& sql, const std::string& id) {
  constexpr std::string_view its_count =
      R"((subject, room, kind, track, audience) =
         (SELECT subject, room, kind, track, audience FROM sessions WHERE id = $1))";
  const SqlRows drivers = sql.run(
      R"(WITH d AS (DELETE FROM session_drivers WHERE session = $1 RETURNING *)
         SELECT driver, audience, name, is_first FROM d JOIN sessions s ON s.id = d.session
         ORDER BY driver, name)",
      {id});
  sql.run(fmt::format("UPDATE session_counts SET sessions = sessions - 1 WHERE {}", its_count),
          {id});
  sql.run(fmt::format("DELETE FROM session_counts WHERE sessions = 0 AND {}", its_count), {id});
  for (const SqlRow& row : drivers) {
    uncount_driver(sql, row[0], sql_number(row[1]), row[2], sql_number(row[3]));
  }
}

}  // namespace chicane
