#include "server/database/leaderboard_file.hpp"

#include <algorithm>

#include "server/database/enrolment.hpp"
#include "server/database/lock_changes.hpp"
#include "server/database/names.hpp"
#include "server/database/queries.hpp"
#include "server/database/schema.hpp"

namespace chicane {
namespace {

constexpr std::int64_t filed_names_at_once = 200;
/// While they are stored, no other server can enter a lap.
constexpr std::int64_t filed_laps_at_once = 16;

}  // namespace

Result<LeaderboardFile> LeaderboardFile::open(const std::filesystem::path& file) {
  auto connection = connect_sqlite(file, std::chrono::seconds(1), IfMissing::fail);
  CHICANE_TRY(connection);
  CHICANE_TRY((*connection)->begin(SqlAccess::write));
  return LeaderboardFile(*std::move(connection));
}

Result<std::string> LeaderboardFile::id() {
  std::string id;
  for (const std::string_view table : {"laps", "traces"}) {
    if (sql_.text("SELECT name FROM sqlite_master WHERE name = $1", {std::string(table)})) {
      for (
          const SqlRow& row : sql_.run(fmt::format(
              R"(SELECT COUNT(*), MIN(ghost_id), (SELECT ghost_id FROM {0} ORDER BY id DESC LIMIT 1)
                  FROM {0})",
              table))) {
        id += fmt::format("{} {:.16} {:.16};", row[0], row[1], row[2]);
      }
    }
  }
  return checked(id);
}

Result<bool> LeaderboardFile::migrate(HostedBoards hosted) {
  migrate_schema(sql_);
  if (hosted.offers.empty() && sql_.text("SELECT id FROM laps LIMIT 1") &&
      !sql_.text("SELECT key FROM servers WHERE has_locks = 1")) {
    return checked(false);
  }
  hosted.server_id.clear();
  enrol_server(sql_, hosted, nullptr, 0);
  return checked(true);
}

Result<std::vector<Witness>> LeaderboardFile::witnesses() {
  return checked(list_witnesses(sql_));
}

Result<std::vector<OwnedName>> LeaderboardFile::names_after(const std::string& folded) {
  std::vector<OwnedName> names;
  for (const SqlRow& row :
       sql_.run("SELECT folded, driver FROM names WHERE folded > $1 ORDER BY folded LIMIT $2",
                {folded, filed_names_at_once})) {
    names.push_back({row[0], row[1]});
  }
  return checked(std::move(names));
}

Result<std::vector<FiledLap>> LeaderboardFile::laps_after(std::int64_t trace) {
  std::vector<FiledLap> laps;
  for (const SqlRow& row :
       sql_.run("SELECT id, ghost_id, inputs FROM traces WHERE id > $1 ORDER BY id LIMIT $2",
                {trace, filed_laps_at_once})) {
    FiledLap& filed = laps.emplace_back(FiledLap{sql_number(row[0]), row[1], row[2]});
    for (const SqlRow& probe :
         sql_.run("SELECT digest, tick FROM probes WHERE trace = $1", {filed.trace})) {
      filed.probes.emplace_back(sql_number(probe[0]), sql_number(probe[1]));
    }
    read_lap(filed);
  }
  return checked(std::move(laps));
}

void LeaderboardFile::read_lap(FiledLap& filed) {
  const SqlRows rows = sql_.run(
      R"(SELECT board, name, driver, signer, lap_us, sector1_us, sector2_us, sector3_us, entered_us,
                file, touched_wall, ranking, upload_bytes, audience, is_beaten
         FROM laps LEFT JOIN ghosts ON ghosts.lap = id LEFT JOIN unexamined ON unexamined.lap = id
         WHERE ghost_id = $1)",
      {filed.ghost_id});
  if (rows.empty()) {
    return;
  }
  const SqlRow& row = rows.front();
  filed.lap = {.board = read_board(sql_, sql_number(row[0])),
               .driver = {row[1], sql_key(row[2])},
               .signer = sql_key(row[3]),
               .lap = {.time_us = sql_number(row[4]),
                       .sector_us = {sql_number(row[5]), sql_number(row[6]), sql_number(row[7])}},
               .entered_us = sql_number(row[8]),
               .ghost_id = filed.ghost_id,
               .file = Bytes(row[9].begin(), row[9].end()),
               .touched_wall = sql_number(row[10]) != 0};
  filed.ranking = sql_number(row[11]);
  filed.upload_bytes = sql_number(row[12]);
  filed.locks = read_locks_of(sql_, sql_number(row[13]));
  filed.is_beaten = row[14].empty() ? std::nullopt : std::optional(row[14] != "0");
  if (filed.locks.empty()) {
    sql_.abandon(fail("it does not say who may see the lap {}", filed.ghost_id));
  }
  // Everybody's audience, and an inherited one that an open room is in, have a row without a room.
  if (std::ranges::any_of(filed.locks, [](const auto& lock) { return lock.name.room.empty(); })) {
    filed.locks.clear();
  }
}

}  // namespace chicane
