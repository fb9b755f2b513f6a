#include "server/database/schema.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "server/database/shared_tables.hpp"

namespace chicane {
namespace {

/// SQLite keeps a blob as it is, whatever the type of its column, so BYTEA serves both databases.
std::vector<std::string> version_1() {
  return {
      R"(CREATE TABLE servers (key TEXT PRIMARY KEY, name TEXT NOT NULL))",
      R"(CREATE TABLE boards (
           id BIGINT PRIMARY KEY,
           track TEXT NOT NULL, car TEXT NOT NULL, revision BIGINT NOT NULL,
           damage BIGINT NOT NULL, abs_allowed BIGINT NOT NULL, tcs_allowed BIGINT NOT NULL,
           track_name TEXT NOT NULL, car_name TEXT NOT NULL,
           UNIQUE (track, car, revision, damage, abs_allowed, tcs_allowed)))",
      R"(CREATE TABLE names (folded TEXT PRIMARY KEY, driver TEXT NOT NULL))",
      R"(CREATE INDEX names_by_driver ON names (driver))",
      R"(CREATE TABLE laps (
           id BIGINT PRIMARY KEY, ghost_id TEXT NOT NULL UNIQUE,
           board BIGINT NOT NULL REFERENCES boards, ranking BIGINT NOT NULL,
           driver TEXT NOT NULL, name TEXT NOT NULL, signer TEXT NOT NULL,
           lap_us BIGINT NOT NULL, entered_us BIGINT NOT NULL,
           sector1_us BIGINT NOT NULL, sector2_us BIGINT NOT NULL, sector3_us BIGINT NOT NULL,
           upload_bytes BIGINT NOT NULL))",
      R"(CREATE INDEX laps_by_driver ON laps (driver, board, ranking, lap_us, entered_us, id))",
      R"(CREATE TABLE ghosts (
           lap BIGINT PRIMARY KEY REFERENCES laps ON DELETE CASCADE, file BYTEA NOT NULL))",
      R"(CREATE TABLE fingerprints (
           lap BIGINT NOT NULL REFERENCES laps ON DELETE CASCADE, digest BIGINT NOT NULL,
           PRIMARY KEY (lap, digest)))",
      R"(CREATE INDEX fingerprints_by_digest ON fingerprints (digest))",
      R"(CREATE TABLE bests (
           lap BIGINT PRIMARY KEY REFERENCES laps ON DELETE CASCADE,
           board BIGINT NOT NULL, ranking BIGINT NOT NULL,
           lap_us BIGINT NOT NULL, entered_us BIGINT NOT NULL))",
      R"(CREATE INDEX bests_in_order ON bests (board, ranking, lap_us, entered_us, lap))",
      R"(CREATE TABLE rankings (
           board BIGINT NOT NULL REFERENCES boards, ranking BIGINT NOT NULL,
           drivers BIGINT NOT NULL, PRIMARY KEY (board, ranking)))",
      R"(CREATE TABLE totals (upload_bytes BIGINT NOT NULL))",
      R"(INSERT INTO totals VALUES (0))",
  };
}

/// Privacy, walls and copies.
std::vector<std::string> version_2() {
  return {
      R"(ALTER TABLE servers ADD COLUMN has_locks BIGINT NOT NULL DEFAULT 0)",
      R"(ALTER TABLE laps ADD COLUMN audience BIGINT NOT NULL DEFAULT 0)",
      R"(ALTER TABLE laps ADD COLUMN touched_wall BIGINT NOT NULL DEFAULT 0)",
      R"(CREATE TABLE audiences (
           id BIGINT NOT NULL, server TEXT NOT NULL, room TEXT NOT NULL,
           member_key TEXT NOT NULL, is_public BIGINT NOT NULL, PRIMARY KEY (id, server, room)))",
      R"(CREATE TABLE hosts (
           board BIGINT NOT NULL REFERENCES boards, audience BIGINT NOT NULL, server TEXT NOT NULL,
           PRIMARY KEY (board, audience, server)))",
      R"(DROP TABLE bests)",
      R"(CREATE TABLE bests (
           lap BIGINT PRIMARY KEY REFERENCES laps ON DELETE CASCADE,
           board BIGINT NOT NULL, ranking BIGINT NOT NULL, audience BIGINT NOT NULL,
           driver TEXT NOT NULL, touched_wall BIGINT NOT NULL,
           lap_us BIGINT NOT NULL, entered_us BIGINT NOT NULL))",
      R"(INSERT INTO bests SELECT id, board, ranking, 0, driver, 0, lap_us, entered_us FROM (
           SELECT *, ROW_NUMBER() OVER (PARTITION BY driver, board, ranking
                                        ORDER BY lap_us, entered_us, id) AS place
           FROM laps) AS placed WHERE place = 1)",
      R"(CREATE INDEX bests_in_order
           ON bests (board, ranking, touched_wall, lap_us, entered_us, lap, audience))",
      R"(CREATE UNIQUE INDEX bests_by_driver ON bests (board, ranking, audience, driver))",
      R"(DROP TABLE rankings)",
      R"(CREATE TABLE rankings (
           board BIGINT NOT NULL REFERENCES boards, ranking BIGINT NOT NULL,
           audience BIGINT NOT NULL, drivers BIGINT NOT NULL,
           PRIMARY KEY (board, ranking, audience)))",
      R"(INSERT INTO rankings SELECT board, ranking, 0, COUNT(*) FROM bests GROUP BY board, ranking)",
      R"(DROP TABLE fingerprints)",
      R"(CREATE TABLE traces (id BIGINT PRIMARY KEY, ghost_id TEXT NOT NULL UNIQUE, inputs BYTEA))",
      R"(INSERT INTO traces SELECT id, ghost_id, NULL FROM laps)",
      R"(CREATE TABLE unexamined (
           lap BIGINT PRIMARY KEY REFERENCES laps ON DELETE CASCADE,
           track TEXT NOT NULL, is_beaten BIGINT NOT NULL))",
      R"(INSERT INTO unexamined
           SELECT laps.id, track, CASE WHEN bests.lap IS NULL THEN 1 ELSE 0 END
           FROM laps JOIN boards ON boards.id = laps.board LEFT JOIN bests ON bests.lap = laps.id)",
      R"(CREATE INDEX unexamined_in_order ON unexamined (track, is_beaten, lap))",
      R"(CREATE TABLE probes (
           digest BIGINT NOT NULL, trace BIGINT NOT NULL REFERENCES traces ON DELETE CASCADE,
           tick BIGINT NOT NULL, PRIMARY KEY (digest, trace, tick)))",
      R"(CREATE INDEX probes_by_trace ON probes (trace))",
  };
}

/// What servers share besides the leaderboard.
std::vector<std::string> version_3() {
  std::vector<std::string> statements;
  for (const auto tables :
       {session_tables, league_tables, access_tables, directory_tables, made_room_tables}) {
    std::ranges::move(tables(), std::back_inserter(statements));
  }
  return statements;
}

/// The statements that make each version of the one before. A released migration never changes.
constexpr std::array migrations{version_1, version_2, version_3};

/// Rebuilding the tables of a large board takes far longer than any other statement.
constexpr std::chrono::minutes migration_time_limit{30};

std::int64_t stored_version(Transaction& sql) {
  return sql.number("SELECT MAX(version) FROM migrations");
}

}  // namespace

bool migrate_schema(Transaction& sql) {
  sql.run("CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)");
  for (std::int64_t done = stored_version(sql); done < std::ssize(migrations); ++done) {
    sql.allow(migration_time_limit);
    for (const std::string& statement : migrations[done]()) {
      sql.run(statement);
    }
    sql.run("INSERT INTO migrations VALUES ($1)", {done + 1});
  }
  return check_schema(sql);
}

bool touch_tables(Transaction& sql) {
  std::string rows;
  for (const std::string_view table : {"servers", "boards", "names", "ghosts", "bests", "rankings",
                                       "totals", "audiences", "hosts", "traces", "probes"}) {
    rows += fmt::format(", (SELECT 1 FROM {} LIMIT 1)", table);
  }
  return !sql.text("SELECT (SELECT ghost_id FROM laps LIMIT 1)" + rows).value_or("").empty();
}

bool check_schema(Transaction& sql) {
  const std::int64_t version = stored_version(sql);
  if (version <= std::ssize(migrations)) {
    return true;
  }
  sql.abandon(
      fail("the database is from a later Chicane: its schema is version {}; "
           "expected at most {}",
           version, migrations.size()));
  return false;
}

}  // namespace chicane
