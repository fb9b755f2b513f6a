// Rooms with fuel, wear, rain and a pit lane, over the simulated network.

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/formats/content/tracks/load_track.hpp"
#include "tests/server/simulation.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

RoomSettings stopping_room(Pace pace, std::uint32_t laps) {
  std::vector<std::string> warnings;
  static const auto track = *load_track(default_track_name, {}, warnings);
  RoomSettings settings = ring_room(Mode::race, pace, 1);
  settings.tracks = {track};
  settings.sessions = {{.laps = laps}};
  settings.endurance = {.fuel_rate = 5, .wear_rate = 5, .stops = 1};
  return settings;
}

/// The first release leaves all of these fields out of its Join.
JoinRequest of_first_release(JoinRequest request) {
  request.features = {};
  return request;
}

PitPhase own_phase(SimulatedClient& client) {
  if (client.lockstep().state() != ClientState::driving) {
    return PitPhase::on_track;
  }
  ClientHeat& heat = client.lockstep().heat();
  return heat.confirmed().world().state.conditions[heat.start().seat].pit_phase;
}

TEST_CASE("at 100 ms, a stop is predicted with no correction") {
  Simulation simulation(stopping_room(Pace::realtime, 2));
  SimulatedClient& client = simulation.join(request_of("Ann"), {.delay = 50ms});
  simulation.run_until([&] { return own_phase(client) == PitPhase::in_box; });
  const WorldState& predicted = client.lockstep().heat().present(simulation.now).state;
  const WorldState& confirmed = client.lockstep().heat().confirmed().world().state;
  CHECK(predicted.tick >= confirmed.tick + ticks_per_second / 10);
  CHECK(confirmed.conditions[0].service_ticks - predicted.conditions[0].service_ticks ==
        predicted.tick - confirmed.tick);
  simulation.run_to_end();

  const SessionResult& result = simulation.recorder.results.at(0);
  check_agrees(client, result);
  CHECK(placing_of(result, "Ann").standing.stops == 1);
  const ClientTally tally = client.lockstep().tally();
  CHECK(tally.hash_mismatches == 0);
  CHECK(tally.corrections.own == 0);
}

TEST_CASE("a driver who reconnects in the box, in the rain, carries on with the server's state") {
  RoomSettings settings = stopping_room(Pace::realtime, 2);
  settings.endurance.forecast = {{{{0, 0.3F}}}, 1};
  Simulation simulation(settings);
  SimulatedClient& first = simulation.join(request_of("Ann"), {.delay = 20ms});
  simulation.run_until([&] { return own_phase(first) == PitPhase::in_box; });
  SimulatedClient& second = simulation.join(request_of("Ann"), {.delay = 20ms});
  simulation.run_to_end();

  const SessionResult& result = simulation.recorder.results.at(0);
  check_agrees(second, result);
  CHECK(second.lockstep().tally().hash_mismatches == 0);
  const Standing& car = placing_of(result, "Ann").standing;
  CHECK(car.status == RaceStatus::finished);
  CHECK(car.stops == 1);
  CHECK(car.penalty_us == 0);
}

TEST_CASE("a client of the first release races in a sprint, and is told why it cannot elsewhere") {
  RoomSettings sprint = ring_room(Mode::race, Pace::stepped, 1);
  sprint.name = "sprint";
  Simulation simulation({stopping_room(Pace::stepped, 2), sprint}, 1, {});
  JoinRequest request = of_first_release(request_of("Ann"));
  for (const bool spectator : {true, false}) {
    request.spectator = spectator;
    LockstepClient& refused = simulation.join(request).lockstep();
    simulation.run_until([&] { return refused.has_ended(); });
    CHECK(refused.error().message.find("need physics revision 2") != std::string::npos);
  }

  request.room = "sprint";
  SimulatedClient& admitted = simulation.join(request);
  simulation.run_until([&] { return admitted.lockstep().has_ended(); });
  check_agrees(admitted, simulation.recorder.results.at(0));
  CHECK(simulation.recorder.scene.settings.revision == base_physics_revision);
}

TEST_CASE("a pit request never reaches the frames of a sprint") {
  Simulation simulation(ring_room(Mode::race, Pace::stepped, 1));
  SimulatedClient& client = simulation.join(request_of("Ann"));
  client.drive = [](LockstepClient& lockstep, Instant now) {
    if (lockstep.state() == ClientState::driving && lockstep.heat().wants_input(now)) {
      lockstep.heat().drive({.throttle = 9, .pit = {.stop = true}}, 4, now);
    }
  };
  simulation.run_until([&] { return simulation.recorder.frames.size() >= 100; });
  CHECK(simulation.recorder.frames.back().inputs[0] == Input{.throttle = 9});
}

TEST_CASE("the seed decides the random rain, and each session has its own") {
  const auto forecasts_of = [](std::uint64_t seed) {
    RoomSettings settings = ring_room(Mode::race, Pace::stepped, 0);
    settings.sessions = {{.kind = SessionKind::practice, .laps = 1, .duration_ticks = 0},
                         {.laps = 500}};
    settings.endurance = {.random_rain = true, .pit_lane = false};
    settings.bots = {{"House 1"}};
    settings.seed = seed;
    Simulation simulation(settings);
    std::vector<Forecast> forecasts;
    for (std::size_t ended = 0; ended < 2; ++ended) {
      simulation.run_until([&] {
        return simulation.recorder.results.size() == ended &&
               simulation.server.room().view().progress;
      });
      forecasts.push_back(simulation.recorder.scene.settings.endurance->forecast);
    }
    return forecasts;
  };
  const std::vector<Forecast> forecasts = forecasts_of(1);
  CHECK(forecasts[0] != forecasts[1]);
  CHECK(forecasts_of(1) == forecasts);
  CHECK(forecasts_of(2)[1] != forecasts[1]);
}

}  // namespace
}  // namespace chicane::test
