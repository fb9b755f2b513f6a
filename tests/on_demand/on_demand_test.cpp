// What a test of the whole server cannot see, or cannot wait for.

#include <doctest/doctest.h>

#include "server/config/load_rooms.hpp"
#include "server/on_demand/address_quota.hpp"
#include "server/runtime/room_manager.hpp"
#include "tests/support/await_that.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

struct Visitor {
  /// How long it is told to wait, which is 0 if it gets the room.
  std::chrono::seconds ask(std::chrono::seconds time) {
    const RoomClaim claim{fmt::format("room-{}", time.count()), time};
    const auto is_open = [this](const std::string& /*room*/) { return has_open_rooms; };
    return quota.claim({}, claim, limits, is_open).value_or(OverQuota()).retry_after;
  }

  AddressQuota quota{{}, std::nullopt};
  NewRoomsConfig limits;
  bool has_open_rooms = false;
};

TEST_CASE_FIXTURE(Visitor, "an address may make another room an hour after an earlier one") {
  limits.max_hourly_per_address = 2;
  CHECK(ask(0min) == 0s);
  CHECK(ask(10min) == 0s);
  CHECK(ask(25min) == 35min);
  CHECK(ask(60min) == 0s);
  CHECK(ask(65min) == 5min);
}

TEST_CASE_FIXTURE(Visitor, "a room counts while it is being made, and while it is open for a day") {
  limits.max_rooms_per_address = 1;
  CHECK(ask(0s) == 0s);
  CHECK(ask(5s) == 300s);
  has_open_rooms = true;
  CHECK(ask(23h) == 300s);
  CHECK(ask(25h) == 0s);
}

TEST_CASE("a room that has closed leaves neither its series nor its track behind") {
  Metrics metrics;
  RoomRegistry registry;
  RoomManager rooms(
      registry, 1, [](const RoomSettings&) { return std::make_unique<RoomObserver>(); }, metrics);
  rooms.start([](const std::vector<OutgoingMessage>&) {});
  RoomSettings room = must(load_lone_room({.name = "made", .wait_for = 1}));
  room.on_demand = true;
  const std::weak_ptr<const Track> track = room.tracks.front();
  const std::vector<std::string> shown{"made"};

  rooms.add_room(std::move(room), {});
  CHECK(metrics.text(shown) == Contains(R"(chicane_players{room="made"})"));
  const RoomId id = rooms.list()->rooms.front().id;
  CHECK_FALSE(rooms.remove_room(id, {}).has_had_session);
  CHECK(rooms.list()->rooms.empty());
  await_that([&] { return metrics.text(shown).find("\"made\"") == std::string::npos; });
  CHECK(track.expired());
}

}  // namespace
}  // namespace chicane::test
