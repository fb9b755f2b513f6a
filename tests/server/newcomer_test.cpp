// What those who come to a session that is under way get.
#include <doctest/doctest.h>

#include "tests/server/simulation.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

RoomSettings house_room(Mode mode) {
  RoomSettings room = ring_room(mode, Pace::realtime, 0);
  room.sessions = {{.laps = mode == Mode::race ? 100U : 0U}};
  room.bots = {request_of("House 1").driver, request_of("House 2").driver};
  room.once = false;
  return room;
}

JoinRequest spectator() {
  JoinRequest request = request_of("Eve");
  request.spectator = true;
  return request;
}

TEST_CASE("a race of house drivers gives way to a driver, but not to a spectator") {
  Simulation simulation(house_room(Mode::race));
  simulation.join(spectator());
  simulation.run_for(5s);
  CHECK(simulation.server.room().view().gives_way);
  CHECK(simulation.recorder.results.empty());

  LockstepClient& ann = simulation.join(request_of("Ann")).lockstep();
  simulation.run_until([&] { return ann.state() == ClientState::driving; }, 2s);
  REQUIRE(simulation.recorder.results.size() == 1);
  CHECK_FALSE(simulation.recorder.results[0].results.complete);
}

TEST_CASE("a race with a remote driver in it gives way only once that driver is out for good") {
  Simulation simulation(house_room(Mode::race));
  simulation.run_for(1s);
  SimulatedClient& ann = simulation.join(request_of("Ann"));
  simulation.run_for(5s);
  LockstepClient& bob = simulation.join(request_of("Bob")).lockstep();
  simulation.run_for(5s);
  CHECK_FALSE(simulation.server.room().view().gives_way);

  // The server gives a link 10 s, and then keeps the car for 30 s.
  ann.up.quality.loss = ann.down.quality.loss = 1;
  simulation.run_for(39s);
  CHECK(bob.state() == ClientState::watching);
  simulation.run_until([&] { return bob.state() == ClientState::driving; }, 3s);
}

TEST_CASE("a race that an admin has started or paused does not give way") {
  for (const bool is_paused : {false, true}) {
    RoomSettings room = house_room(Mode::race);
    room.start = is_paused ? StartRule::automatic : StartRule::admin;
    Simulation simulation(room);
    REQUIRE(simulation.server.room().go());
    simulation.run_for(2s);
    REQUIRE((!is_paused || simulation.server.room().pause()));
    LockstepClient& ann = simulation.join(request_of("Ann")).lockstep();
    simulation.run_for(5s);
    CHECK(ann.state() == ClientState::watching);
    CHECK(simulation.recorder.results.empty());
  }
}

TEST_CASE("a spectator of a time trial chooses whom to watch, however fast it changes its mind") {
  Simulation simulation(house_room(Mode::time_trial));
  LockstepClient& eve = simulation.join(spectator()).lockstep();
  const auto watched = [&] { return eve.is_in_heat() ? eve.heat().start().driver : ""; };
  simulation.run_until([&] { return !watched().empty(); }, 3s);
  for (const char* name : {"House 2", "House 1", "House 2", "Nobody", "House 1", "House 2"}) {
    eve.follow(name);
    simulation.run_for(100ms);
  }
  simulation.run_for(3s);
  CHECK(watched() == "House 2");
  eve.follow("House 1");
  simulation.run_for(3s);
  CHECK(watched() == "House 1");
  CHECK(eve.tally().hash_mismatches == 0);
}

TEST_CASE("only a client that asks for it gets a heartbeat, once a second") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 3));
  int beats = 0;
  simulation.server.edit = [&](const OutgoingMessage& outgoing) {
    beats += outgoing.message && *outgoing.message == *encode_message(message::Heartbeat{}) ? 1 : 0;
  };
  JoinRequest listening = request_of("Ann");
  listening.features.heartbeat = true;
  simulation.join(listening);
  simulation.join(request_of("Bob"));
  simulation.run_for(9500ms);
  CHECK(beats == 10);
}

TEST_CASE("a penalty is in the frames of a session that is stopped before its next tick") {
  Simulation simulation(house_room(Mode::race));
  simulation.run_for(1s);
  Room& room = simulation.server.room();
  REQUIRE(room.decide({.driver = "House 1", .penalty_us = 7'000'000}));
  REQUIRE(room.restart(simulation.now));
  const std::vector<Event>& events = simulation.recorder.frames.back().events;
  REQUIRE(events.size() == 1);
  CHECK(events[0].seconds == 7);
}

}  // namespace
}  // namespace chicane::test
