// The counter of rooms, and the choice between Ready and Allocated.

#include "server/agones/allocation.hpp"

#include <doctest/doctest.h>

namespace chicane::test {
namespace {

using namespace std::chrono_literals;
using enum GameServerState;

constexpr RoomId room_a{1};
constexpr RoomId room_b{2};

/// The counter in Agones, and a server that tends it.
struct CounterRig {
  std::int64_t tend() {
    const std::int64_t correction = counter.correction(agones, rooms, now);
    agones.count += correction;
    REQUIRE(agones.count >= 0);
    REQUIRE(agones.count <= agones.capacity);
    counter.confirm();
    return correction;
  }

  RoomCounter counter;
  AgonesCounter agones{.capacity = 4};
  std::set<RoomId> rooms;
  Instant now = 1h;
};

TEST_CASE_FIXTURE(CounterRig, "a room that nobody allocated is counted while it is open") {
  rooms = {room_a};
  CHECK_FALSE(counter.is_settled(0, rooms));
  CHECK(tend() == 1);
  CHECK(counter.is_settled(1, rooms));
  rooms.clear();
  CHECK(tend() == -1);
}

TEST_CASE_FIXTURE(CounterRig, "a room that the allocator has counted is not counted again") {
  ++agones.count;
  CHECK(tend() == 0);
  CHECK(counter.awaits_room());
  rooms = {room_a};
  CHECK(tend() == 0);
  CHECK_FALSE(counter.awaits_room());
}

TEST_CASE_FIXTURE(CounterRig, "a room that closes leaves an increment that has just been made") {
  rooms = {room_a};
  tend();
  ++agones.count;
  rooms.clear();
  CHECK(tend() == -1);
  CHECK(tend() == 0);
  CHECK(counter.awaits_room());
}

TEST_CASE_FIXTURE(CounterRig, "an increment that hides the server's own decrement is kept") {
  rooms = {room_a};
  tend();
  rooms.clear();
  tend();
  ++agones.count;
  CHECK(tend() == 0);
  CHECK(counter.awaits_room());
}

TEST_CASE_FIXTURE(CounterRig, "each increment whose room never came is taken back after 30 s") {
  ++agones.count;
  tend();
  now += 29s;
  ++agones.count;
  CHECK(tend() == 0);
  now += 1s;
  CHECK(tend() == -1);
  now += 29s;
  CHECK(tend() == -1);
  CHECK(counter.is_settled(0, rooms));
}

TEST_CASE_FIXTURE(CounterRig, "a correction whose answer was lost counts once") {
  for (const bool was_applied : {false, true}) {
    CAPTURE(was_applied);
    for (const std::set<RoomId>& open : {std::set{room_a, room_b}, std::set<RoomId>()}) {
      rooms = open;
      const std::int64_t correction = counter.correction(agones, rooms, now);
      agones.count += was_applied ? correction : 0;
      tend();
      CHECK(agones.count == std::ssize(rooms));
      CHECK(counter.is_settled(agones.count, rooms));
    }
  }
}

TEST_CASE_FIXTURE(CounterRig, "more rooms than the capacity keep the counter full") {
  agones.capacity = 1;
  rooms = {room_a, room_b};
  CHECK(tend() == 1);
  rooms = {room_b};
  CHECK(tend() == 0);
  CHECK(agones.count == 1);
}

struct AllocationRig {
  /// The sidecar accepts what is asked, but does not apply it.
  std::optional<GameServerState> ask(Instant later = {}) {
    now += later;
    const std::optional<GameServerState> wanted = allocation.update(server, activity, now);
    if (wanted) {
      allocation.confirm(*wanted, now);
    }
    return wanted;
  }

  void allocate() {
    server.state = allocated;
    server.last_allocated += "later";
  }

  void serve_a_driver() {
    activity.is_needed = true;
    REQUIRE(ask() == allocated);
    allocate();
    REQUIRE_FALSE(ask());
    activity.is_needed = false;
  }

  Allocation allocation;
  GameServer server{.state = ready};
  ServerActivity activity;
  Instant now = 1h;
};

TEST_CASE_FIXTURE(AllocationRig, "a server that starts with a driver is Ready before Allocated") {
  server.state = starting;
  activity.is_needed = true;
  CHECK(ask() == ready);
  CHECK_FALSE(ask(1s));
  server.state = ready;
  CHECK(ask() == allocated);
  CHECK_FALSE(ask(1s));
  CHECK(ask(request_limit) == allocated);
}

TEST_CASE_FIXTURE(AllocationRig, "a server is Ready again only when it has delivered everything") {
  serve_a_driver();
  activity.has_undelivered = true;
  CHECK_FALSE(ask(1h));
  activity.has_undelivered = false;
  CHECK(ask() == ready);
  server.state = ready;
  activity.has_undelivered = true;
  CHECK_FALSE(ask(1h));
}

TEST_CASE_FIXTURE(AllocationRig, "an allocation that nobody uses is kept for 30 s") {
  allocate();
  CHECK_FALSE(ask());
  CHECK_FALSE(ask(29s));
  CHECK(ask(2s) == ready);
}

TEST_CASE_FIXTURE(AllocationRig, "an allocation that has brought its room ends with that room") {
  allocate();
  CHECK_FALSE(ask());
  activity.rooms_on_demand = {room_a};
  CHECK_FALSE(ask());
  activity.rooms_on_demand.clear();
  CHECK(ask(idle_settling) == ready);
}

TEST_CASE_FIXTURE(AllocationRig, "an allocation that crosses a request for Ready is restored") {
  serve_a_driver();
  CHECK(ask(idle_settling) == ready);
  allocate();
  SUBCASE("while the request is queued") {}
  SUBCASE("after the request has undone it") {
    server.state = ready;
  }
  CHECK(ask() == allocated);
}

}  // namespace
}  // namespace chicane::test
