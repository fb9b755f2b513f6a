// A data folder's leaderboard.db, when its server first has a PostgreSQL.
#include <doctest/doctest.h>

#include "server/leaderboard/file_import.hpp"
#include "shared/base/files.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "tests/leaderboard/board_host.hpp"
#include "tests/leaderboard/made_up_laps.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

SqlRows laps_in(const TestDatabase& database) {
  return database.run(R"(SELECT ghost_id, ranking, driver, name, signer, lap_us, entered_us,
                                sector2_us, upload_bytes, touched_wall, room, file
                         FROM laps JOIN ghosts ON lap = laps.id
                         JOIN audiences ON audiences.id = audience ORDER BY entered_us)");
}

/// As a server that starts does it.
Status import_file(const TestDatabase& from, const TestDatabase& to) {
  Store store = open_store(to);
  FileImport import({.sqlite_file = from.settings().sqlite_file, .postgres_url = to.url});
  return import.advance(store, patience);
}

TEST_CASE("an import that breaks off goes on where it was, and a whole one is not repeated") {
  const TestDatabase file(false);
  const TestDatabase shared(true);
  Store alone = open_store(file);
  std::vector<ProvedLap> laps;
  for (std::uint8_t i = 0; i < 40; ++i) {
    ProvedLap& lap = laps.emplace_back(made_up_lap(fmt::format("D{}", i), i, 100 - i));
    lap.lap.sector_us = {1, i, 3};
    lap.live = i % 2 == 0;
    lap.touched_wall = i % 5 == 0;
    lap.lock = i % 3 == 0 ? alone.hosted()->room_behind("north") : std::nullopt;
    CHECK((lap.live ? add_live(alone, lap) : add_upload(alone, lap)).is_new);
  }
  must(alone.transact(SqlAccess::write, remove_lap, laps[1].ghost_id));

  Store fleet = open_store(shared);
  must(fleet.connect());
  shared.run("ALTER TABLE laps ADD CONSTRAINT broken CHECK (name <> 'D20')");
  CHECK(!import_file(file, shared));
  CHECK(laps_in(shared).size() == 15);
  shared.run("ALTER TABLE laps DROP CONSTRAINT broken");
  must(import_file(file, shared));
  CHECK(laps_in(shared) == laps_in(file));
  CHECK(listing(fleet) == listing(alone));
  CHECK(listing(fleet, {}, {{{1}}}) == listing(alone, {}, {{{1}}}));
  CHECK(shared.run("SELECT * FROM totals") == file.run("SELECT * FROM totals"));
  CHECK(add_upload(fleet, laps[1]).objections.removed);
  CHECK(add_upload(fleet, made_up_lap("D1", 99, 1)).objections.name_taken);

  must(fleet.transact(SqlAccess::write, remove_lap, laps[2].ghost_id));
  CHECK(must(fleet.transact(SqlAccess::write, readmit_lap, laps[2].ghost_id)));
  must(import_file(file, shared));
  CHECK(!stored_file(fleet, laps[2]));
}

TEST_CASE("an imported lap keeps its place if its name is taken, and is guarded against copies") {
  const TestDatabase shared(true);
  const TestDatabase file(false);
  BoardHost other(board_settings(shared));
  CHECK(other.post(signed_as(lap_by("", 2, 2, 9), "Ada", 2)).status == 201);
  BoardSettings settings = board_settings(file);
  CHECK(BoardHost(settings).post(signed_as(lap_by("", 1, 1), "Ada", 1)).status == 201);

  settings.database_url = shared.url;
  const BoardHost moved(settings);
  await_that([&] { return !moved.board->is_importing(); });
  CHECK(other.names() == fmt::format("Ada #{:.6}, Ada", format_hex(numbered_key(1).public_key())));
  CHECK(other.post(signed_as(lap_by("", 5, 1), "Eve", 5)).refusal() == Contains("it is a copy"));
}

TEST_CASE("the first release's file is left as it is, and its locked rooms' laps stay private") {
  const TestDatabase database(true);
  const std::filesystem::path file = database.folder / "leaderboard.db";
  std::filesystem::copy(source_file("tests/golden/v1/data/leaderboard.db"), file);
  const Bytes before = must(read_file(file, 1 << 20));
  const Replay ghost = must(open_replay_file(source_file("tests/golden/v1/lap.ghost")));
  BoardSettings settings = board_settings(database);
  settings.rooms = {};
  {
    const BoardHost front(settings);
    await_that([&] { return !front.board->is_importing(); });
    CHECK(laps_in(database).empty());
  }
  for (const std::string room : {"north", "south"}) {
    settings.rooms.push_back(room_on(ghost.scene, room));
    settings.locks.push_back({room, member_key(room).public_key()});
  }
  BoardHost host(settings);
  await_that([&] { return database.run("SELECT DISTINCT trace FROM probes").size() == 2; });
  CHECK(host.get("/api/v1/boards").json()["boards"].empty());
  CHECK(host.get("/api/v1/boards").json()["witnesses"].size() == 2);
  for (const std::string room : {"north", "south"}) {
    host.passwords = {room};
    const BoardKey board = board_of(ghost.scene).key;
    const nlohmann::json page =
        host.page({{"track", board.track_id}, {"car", board.car_id}}).json();
    CHECK(page.at("total") == 2);
    CHECK(page.at("entries").at(0).at("provenance") == "witnessed");
  }
  await_that([&] { return !host.board->is_importing(); });
  CHECK(must(read_file(file, 1 << 20)) == before);
}

TEST_CASE("a damaged file is left alone, and the shared leaderboard works") {
  const TestDatabase database(true);
  must(write_file(database.folder / "leaderboard.db", std::string(4096, 'x')));
  BoardHost host(board_settings(database));
  await_that([&] { return !host.board->is_importing(); });
  CHECK(host.post(signed_as(lap_by("", 1, 1), "Ada", 1)).status == 201);
}

}  // namespace
}  // namespace chicane::test
