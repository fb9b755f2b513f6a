// A room that drains, as its drivers live through it.

#include <doctest/doctest.h>

#include "tests/server/simulation.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

RoomSettings lasting_room(Mode mode, std::uint32_t laps, std::uint32_t wait_for = 1) {
  RoomSettings settings = ring_room(mode, Pace::realtime, wait_for);
  settings.sessions = {{.laps = laps}};
  settings.once = false;
  return settings;
}

void drain_once_under_way(Simulation& simulation, Instant limit = never) {
  Room& room = simulation.server.room();
  simulation.run_until([&] { return room.view().progress.has_value(); });
  simulation.run_for(5s);
  room.drain(limit == never ? never : simulation.now + limit, simulation.now);
}

void check_closes_after(Simulation& simulation, Instant time) {
  simulation.run_for(time - 1s);
  CHECK_FALSE(simulation.server.room().is_closed());
  simulation.run_for(2s);
  CHECK(simulation.server.room().is_closed());
  CHECK(simulation.recorder.results.size() == 1);
}

TEST_CASE("a draining room finishes its race, takes a driver back, and lets in no other") {
  Simulation simulation(lasting_room(Mode::race, 1));
  simulation.join(request_of("Ann"));
  drain_once_under_way(simulation);
  CHECK(simulation.server.room().view().draining);
  CHECK_FALSE(simulation.server.room().restart(simulation.now));

  LockstepClient& bob = simulation.join(request_of("Bob")).lockstep();
  simulation.run_until([&] { return bob.has_ended(); });
  CHECK(bob.error().message.find("takes no new driver") != std::string::npos);

  JoinRequest again = request_of("Ann");
  again.features.chat = true;
  SimulatedClient& ann = simulation.join(again);
  simulation.run_until([&] { return ann.lockstep().has_ended(); });
  REQUIRE(simulation.recorder.results.size() == 1);
  const SessionResult& result = simulation.recorder.results.front();
  check_agrees(ann, result);
  CHECK(placing_of(result, "Ann").standing.status == RaceStatus::finished);
  CHECK(simulation.server.room().is_closed());
  const std::vector<ChatLine> lines = ann.lockstep().take_chat_lines();
  REQUIRE(lines.size() == 1);
  CHECK(lines[0].text == "This server is being retired. The room closes after this session.");
}

TEST_CASE("a draining room closes at once if it has nothing to finish") {
  RoomSettings house_trial = lasting_room(Mode::time_trial, 0, 0);
  house_trial.bots = {{"House"}};
  for (const RoomSettings& settings : {lasting_room(Mode::race, 1), house_trial}) {
    Simulation simulation(settings);
    simulation.run_for(2s);
    simulation.server.room().drain(never, simulation.now);
    simulation.run_for(1ms);
    CHECK(simulation.server.room().is_closed());
    CHECK(simulation.recorder.results.size() == settings.bots.size());
  }
}

TEST_CASE("the drivers in an endless time trial have three more minutes") {
  Simulation simulation(lasting_room(Mode::time_trial, 0));
  simulation.join(request_of("Ann"));
  drain_once_under_way(simulation);
  check_closes_after(simulation, 3min);
}

TEST_CASE("a long race of house drivers has three more minutes, unless its result counts") {
  for (const bool counts : {false, true}) {
    RoomSettings settings = lasting_room(Mode::race, 500, 0);
    settings.bots = {{"House"}};
    settings.once = counts;
    Simulation simulation(settings);
    drain_once_under_way(simulation, 4min);
    check_closes_after(simulation, counts ? 4min : 3min);
  }
}

TEST_CASE("a paused race waits until the deadline, but not for long once its drivers have gone") {
  for (const bool stays : {false, true}) {
    Simulation simulation(lasting_room(Mode::race, 500));
    SimulatedClient& ann = simulation.join(request_of("Ann"));
    drain_once_under_way(simulation, 5min);
    REQUIRE(simulation.server.room().pause());
    if (!stays) {
      ann.up.quality.loss = 1;
      simulation.run_until([&] { return simulation.server.room().view().drivers == 0; });
    }
    check_closes_after(simulation, stays ? 5min : 3min);
  }
}

}  // namespace
}  // namespace chicane::test
