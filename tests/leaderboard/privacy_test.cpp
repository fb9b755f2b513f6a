// Locked rooms, on servers that share a database and across an upgrade.
#include <doctest/doctest.h>

#include "server/database/changes.hpp"
#include "shared/base/files.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "tests/leaderboard/board_host.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

RoomLock lock_with(const std::string& room, std::string_view password) {
  return {room, member_key(password).public_key()};
}

TEST_CASE("another server shows a locked room's laps only to those who have that room's password") {
  const TestDatabase database(true);
  BoardSettings settings = board_settings(database);
  settings.rooms = {ring_room("league")};
  settings.locks = {lock_with("league", "north")};
  BoardHost north(settings);
  const std::string id = format_hex(must(north.submit(lap_by("Ada", 1, 1), "league")));
  north.passwords = {"north"};
  north.await_entries(1);

  const ScratchFolder other_folder;
  settings.data_folder = other_folder.path();
  settings.server_key = numbered_key(201).public_key();
  settings.rooms = {ring_room("league"), ring_room()};
  settings.locks = {lock_with("league", "south"), lock_with("guests", "north")};
  BoardHost south(settings, 201);
  CHECK(south.page().json()["total"] == 0);
  const std::string refusal = south.post(signed_as(lap_by("", 5, 1), "Eve", 5)).refusal();
  CHECK(refusal == Contains("follow another key's lap"));
  CHECK(refusal != Contains("Ada"));
  south.passwords = {"south"};
  CHECK(south.get("/api/v1/ghosts/" + id).status == 404);
  south.passwords = {"south", "north"};
  CHECK(south.names() == "Ada");
}

TEST_CASE("a member's token expires, and an address has few wrong guesses") {
  const RoomRegistry registry(RoomList{.locks = {lock_with("league", "right")}});
  MemberAuthenticator members(registry, {});
  const auto start = MemberAuthenticator::Clock::now();
  const auto status = [&](const std::string& password, std::chrono::minutes age = {}) {
    const auto known = members.identify(
        {.bearer_token = make_member_token(members.challenge(start), {&password, 1})}, start + age);
    const auto* viewer = std::get_if<Viewer>(&known);
    return viewer != nullptr && viewer->may_read("league") ? 200
                                                           : std::get<HttpResponse>(known).status;
  };
  CHECK(status("right", std::chrono::minutes(10)) == 200);
  CHECK(status("right", std::chrono::minutes(20)) == 401);

  // The key in a token is no secret: without the signature it opens nothing.
  std::string forged = make_member_token(members.challenge(), std::array{std::string("right")});
  forged[forged.size() - 70] = forged[forged.size() - 70] == '0' ? '1' : '0';
  CHECK(std::get<HttpResponse>(members.identify({.bearer_token = forged})).status == 401);

  int guesses = 0;
  while (status("wrong") == 401) {
    REQUIRE(++guesses < 1000);
  }
  CHECK(guesses >= 59);
}

TEST_CASE("a password that is set while its request waits is no wrong guess") {
  const RoomRegistry registry;
  const auto locks = std::make_shared<KnownLocks>("", LockSharing::shared);
  MemberAuthenticator members(registry, {}, {}, locks);
  std::function<void()> later;
  members.wait_for_new_locks([&](auto /*delay*/, auto work) { later = std::move(work); });
  const HttpHandler route = members.guard([](auto&&, const Viewer& viewer, const Reply& reply) {
    reply({.status = viewer.may_read(LockedRoom{"other", "new"}) ? 200 : 404});
  });
  const auto status = [&](const std::string& password, const std::string& set_meanwhile) {
    int answer = 0;
    route({.bearer_token = make_member_token(members.challenge(), {&password, 1})},
          [&](const HttpResponse& response) { answer = response.status; });
    locks->learn(std::vector<SharedLock>{
        {{"other", "new"}, {"other", {member_key(set_meanwhile).public_key()}}}});
    while (later) {
      std::exchange(later, nullptr)();
    }
    return answer;
  };
  for (int room = 0; room < 200; ++room) {
    REQUIRE(status(std::to_string(room), std::to_string(room)) == 200);
  }
  int guesses = 0;
  while (status("wrong", "right") == 401) {
    REQUIRE(++guesses < 1000);
  }
  CHECK(guesses >= 59);
}

TEST_CASE("the admin token reads the private laps of its own server, and of no other") {
  const TestDatabase database;
  BoardSettings settings = board_settings(database);
  settings.rooms = {ring_room("league")};
  settings.locks = {lock_with("league", "north")};
  const auto laps_for_admin = [](BoardHost& host) {
    const HttpRequest request{.method = "GET", .path = "/api/v1/boards", .bearer_token = "admin"};
    return host.send(request).get().json().at("boards").at(0).at("entries").get<int>();
  };
  {
    BoardHost north(settings);
    must(north.submit(lap_by("Ada", 1, 1), "league"));
    await_that([&] { return laps_for_admin(north) == 1; });
  }
  settings.server_key = numbered_key(201).public_key();
  BoardHost south(settings, 201);
  CHECK(laps_for_admin(south) == 0);
}

/// The first release's database, with a lap by Ada and one by House 1, moved into either kind.
void load_first_release(const TestDatabase& database) {
  const ScratchFolder copy;
  std::filesystem::copy(source_file("tests/golden/v1/data/leaderboard.db"), copy / "old.db");
  const auto old = must(connect_sqlite(copy / "old.db", patience));
  const auto fresh =
      must(database.url.empty() ? connect_sqlite(database.settings().sqlite_file, patience)
                                : connect_postgres(database.url, patience));
  for (const SqlRow& part : must(old->run(
           "SELECT sql, type, name FROM sqlite_master WHERE sql <> '' ORDER BY rowid", {}))) {
    must(fresh->run(part[0], {}));
    const std::string& table = part[2];
    for (const SqlRow& row :
         part[1] == "table" ? must(old->run("SELECT * FROM " + table, {})) : SqlRows()) {
      const Bytes last(row.back().begin(), row.back().end());
      std::vector<SqlValue> values(row.begin(), row.end());
      values.back() = table == "ghosts" ? SqlValue(last) : values.back();
      std::string marks = "$1";
      for (std::size_t column = 2; column <= row.size(); ++column) {
        marks += fmt::format(", ${}", column);
      }
      must(fresh->run(fmt::format("INSERT INTO {} VALUES ({})", table, marks), values));
    }
  }
}

TEST_CASE("old laps go private only if every server that had their board had it locked") {
  const TestDatabase database;
  load_first_release(database);
  const Replay ghost = must(open_replay_file(source_file("tests/golden/v1/lap.ghost")));
  const BoardKey board = board_of(ghost.scene).key;
  const auto settings_of = [&](std::uint8_t key, const std::string& lock) {
    BoardSettings settings = board_settings(database);
    settings.server_key = numbered_key(key).public_key();
    settings.rooms = {room_on(ghost.scene, lock)};
    settings.locks = {lock_with("league", std::to_string(key))};
    return settings;
  };
  const auto laps_shown = [&](std::uint8_t key, const std::string& lock, bool as_member) {
    BoardHost host(settings_of(key, lock));
    host.passwords.assign(as_member ? 1 : 0, std::to_string(key));
    return host.page({{"track", board.track_id}, {"car", board.car_id}}).json().value("total", 0);
  };
  for (const std::uint8_t key : std::array<std::uint8_t, 3>{1, 2, 3}) {
    database.run(fmt::format("INSERT INTO servers VALUES ('{}', 'old')",
                             format_hex(numbered_key(key).public_key())));
  }
  CHECK(laps_shown(1, "league", false) == 0);
  CHECK(laps_shown(1, "league", true) == 2);
  CHECK(laps_shown(2, "league", true) == 2);
  // A server that is new never had the board.
  CHECK(laps_shown(4, "", false) == 0);
  CHECK(laps_shown(3, "", false) == 2);
  CHECK(database.run("SELECT lap FROM unexamined").empty());
  CHECK(database.run("SELECT DISTINCT trace FROM probes").size() == 2);
}

}  // namespace
}  // namespace chicane::test
