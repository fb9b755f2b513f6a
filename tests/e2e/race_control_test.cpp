// Drive-throughs and the safety car, from an admin's command to the audit.
#include <doctest/doctest.h>

#include "tests/e2e/league.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

TEST_CASE_FIXTURE(League, "race control's orders reach the cars, the chat and the results") {
  Host host(configured(R"(
[[room]]
name = "long"
tracks = ["oval"]
laps = 50
bots = 2
stops = 1
wear_rate = 1.0
)"));
  const auto await_room = [&](auto is_final) { return await_api(host, "rooms/long", is_final); };
  const Json before = await_room([](const Json& room) { return room.at("phase") == "racing"; });
  CHECK(before.at("safety_car") == "off");
  CHECK(standing_of(before, "House 1").at("stops_owed") == 1);
  CHECK(standing_of(before, "House 1").at("compound").is_string());

  check_refusal(admin(host, "safety-car", {"off"}), "the safety car is not out");
  check_refusal(admin(host, "safety-car", {"yes"}), "expected on or off");
  check_refusal(admin(host, "drive-through", {"Nobody"}), "nobody called");
  succeeded(admin(host, "safety-car", {"on"}));
  check_refusal(admin(host, "safety-car", {"on"}), "the safety car is out already");
  succeeded(admin(host, "drive-through", {"house 1", "--reason", "Blocking"}));
  const Json during = await_room(
      [](const Json& room) { return standing_of(room, "House 1").at("drive_throughs") == 1; });
  CHECK(during.at("safety_car") == "race_control");

  // An order that waits for the next frame counts at once, and reaches the replay.
  succeeded(admin(host, "pause"));
  succeeded(admin(host, "safety-car", {"off"}));
  check_refusal(admin(host, "safety-car", {"off"}), "the safety car is not out");
  const std::string chat = succeeded(admin(host, "chat")).out;
  CHECK(chat == Contains("Virtual safety car: slow down to"));
  CHECK(chat == Contains("Drive-through for House 1: Blocking"));
  CHECK(chat == Contains("The virtual safety car has ended"));
  succeeded(admin(host, "skip"));

  const Json ended = host.server.read_json();
  check_replay(ended);
  const std::string id = before.at("session_id");
  const Json results = api(host, "results/" + id);
  CHECK(results.at("penalties").at(0).at("cause") == "steward_drive_through");
  CHECK(results.at("safety_cars").at(0).at("called_by") == "race_control");
  CHECK(results.at("stints").size() == 2);
  CHECK(fetch(host, "/api/v1/results/" + id + "/stints.csv").text() ==
        succeeded(run("chicane", {"results", ended.at("replay"), "--csv", "stints"})).out);
  CHECK(succeeded(run("chicane", {"audit", host.http_address, "--json"})).out == Contains(id));
}

TEST_CASE_FIXTURE(League, "a session that lacks what an order needs says so") {
  Host host(configured(R"(
[[room]]
name = "sprint"
tracks = ["RING"]
laps = 50
bots = 1

[[room]]
name = "practice"
tracks = ["oval"]
practice_s = 600
bots = 1
pit_lane = true

[[room]]
name = "trial"
mode = "time-trial"
tracks = ["RING"]
)"));
  for (const std::string room : {"sprint", "practice"}) {
    await_api(host, "rooms/" + room, [](const Json& view) { return !view.at("phase").is_null(); });
    check_refusal(admin(host, "safety-car", {"on", "--room", room}), "flags = true");
  }
  const auto order_in = [&](const std::string& room) {
    return admin(host, "drive-through", {"House 1", "--room", room});
  };
  check_refusal(order_in("sprint"), "this session has no pit lane");
  check_refusal(order_in("practice"), "only a race has drive-throughs");
  check_refusal(order_in("trial"), "a time trial has no pit lane");
}

}  // namespace
}  // namespace chicane::test
