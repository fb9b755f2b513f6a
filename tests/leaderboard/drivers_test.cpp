// Looking a driver up by key, and a name's owner.
#include <doctest/doctest.h>

#include "tests/leaderboard/board_host.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

std::string key_of(std::uint8_t number) {
  return format_hex(numbered_key(number).public_key());
}

nlohmann::json laps_of(BoardHost& host, std::uint8_t key) {
  return host.get(fmt::format("/api/v1/drivers/{}/laps", key_of(key))).json();
}

nlohmann::json owner_of(BoardHost& host, const std::string& name) {
  return host.get("/api/v1/names", {{"name", name}}).json();
}

TEST_CASE("a key has its latest name, and its best lap in each ranking") {
  for (const bool on_postgres : {false, true}) {
    const TestDatabase database(on_postgres);
    BoardHost host(board_settings(database));
    const Ghost best = lap_by("Ada", 1, 1, 12);
    REQUIRE(host.post(signed_as(best, "Ada", 1)).status == 201);
    REQUIRE(host.post(signed_as(lap_by("", 1, 2, 11), "Countess", 1)).status == 201);
    REQUIRE(host.post(signed_as(lap_by("", 2, 3, 13), "Ben", 2)).status == 201);
    Ghost by_bot = lap_by("Engine", 1, 4, 10);
    by_bot.claim.driver.bot = true;
    REQUIRE(host.post(seal_ghost(by_bot, {numbered_key(1)})).status == 201);

    const nlohmann::json ada = laps_of(host, 1);
    CHECK(ada["name"] == "Countess");
    REQUIRE(ada["laps"].size() == 2);
    CHECK(ada["laps"][0]["entry"]["lap_s"] == to_seconds(best.claim.lap_us));
    CHECK(ada["laps"][0]["entry"]["rank"] == 2);
    CHECK(ada["laps"][0]["board"] == host.page().json()["board"]);
    CHECK(ada["laps"][1]["entry"]["name"] == "Engine");
    CHECK(laps_of(host, 9).dump() == R"({"laps":[],"name":null})");
    CHECK(host.get("/api/v1/drivers/Ada/laps").refusal() == Contains("expected an id of 64"));

    CHECK(owner_of(host, "ADA")["key"] == key_of(1));
    CHECK(owner_of(host, "Cy").dump() == R"({"key":null,"taken":false})");
    CHECK(host.get("/api/v1/names").status == 400);
  }
}

TEST_CASE("a stranger learns that a locked room's name is taken, and nothing of its key") {
  const TestDatabase database;
  BoardSettings settings = board_settings(database);
  settings.rooms = {ring_room("league"), ring_room()};
  settings.locks = {{"league", member_key("secret").public_key()}};
  BoardHost host(settings);
  must(host.submit(lap_by("Ada", 1, 1), "league"));
  host.passwords = {"secret"};
  host.await_entries(1);
  CHECK(laps_of(host, 1)["name"] == "Ada");
  CHECK(owner_of(host, "Ada")["key"] == key_of(1));

  host.passwords = {};
  CHECK(laps_of(host, 1) == laps_of(host, 9));
  CHECK(owner_of(host, "Ada").dump() == R"({"key":null,"taken":true})");
}

}  // namespace
}  // namespace chicane::test
