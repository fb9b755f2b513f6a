// Racing on bad links: the figures of docs/measurements.md, and what a driver sees.

#include <doctest/doctest.h>

#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/server/simulation.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

// Each way. A round trip takes the time in the name on average.
constexpr LinkQuality clean_50ms{.delay = 25ms};
constexpr LinkQuality poor_100ms{.delay = 40ms, .jitter = 20ms, .loss = 0.05F};
constexpr LinkQuality stream_100ms{.delay = 50ms, .loss = 0.01F, .stream = true};
constexpr LinkQuality terrible_250ms{
    .delay = 75ms, .jitter = 100ms, .loss = 0.25F, .duplication = 0.25F};

/// The default track has straights and hard stops, which are where a prediction goes most wrong.
RoomSettings circuit_room(std::uint32_t remote, std::uint32_t house, std::uint64_t seed) {
  std::vector<std::string> warnings;
  static const auto track = *load_track(default_track_name, {}, warnings);
  RoomSettings settings = ring_room(Mode::race, Pace::realtime, remote);
  settings.tracks = {track};
  settings.seed = seed;
  for (std::uint32_t i = 0; i < house; ++i) {
    settings.bots.push_back({"House " + std::to_string(i)});
  }
  return settings;
}

void join_bots(Simulation& simulation, int count, const LinkQuality& quality) {
  for (int i = 0; i < count; ++i) {
    simulation.join(request_of("Bot " + std::to_string(i)), quality);
  }
}

/// Races to the end, which every client must reach with the server's hash. Returns their sum.
ClientTally finish_race(Simulation& simulation) {
  simulation.run_to_end();
  const SessionResult& result = simulation.recorder.results.at(0);
  ClientTally sum;
  for (SimulatedClient& client : simulation.clients) {
    check_agrees(client, result);
    CHECK(placing_of(result, client.lockstep().driver().name).standing.status ==
          RaceStatus::finished);
    CHECK(client.down.longest_datagram_bytes <= 1200);
    const ClientTally tally = client.lockstep().tally();
    CHECK(tally.hash_mismatches == 0);
    sum.inputs += tally.inputs;
    sum.late_inputs += tally.late_inputs;
    sum.corrections = sum.corrections + tally.corrections;
  }
  return sum;
}

double percent(std::uint64_t part, std::uint64_t whole) {
  REQUIRE(whole > 1000);
  return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

TEST_CASE("soak: at 250 ms, with a quarter lost and a quarter doubled, every bot finishes") {
  for (std::uint64_t seed = first_seed(); seed <= seed_count(3); ++seed) {
    CAPTURE(seed);
    Simulation simulation(ring_room(Mode::race, Pace::realtime, 3), seed);
    join_bots(simulation, 3, terrible_250ms);
    finish_race(simulation);
  }
}

TEST_CASE("soak: on any link, with outages and drifting clocks, every bot ends on the same hash") {
  for (std::uint64_t seed = first_seed(); seed <= seed_count(4); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Mode mode = chance(random, 0.25F) ? Mode::time_trial : Mode::race;
    Simulation simulation(ring_room(mode, Pace::realtime, 3), seed);
    for (const char* name : {"Ann", "Bob", "Cy"}) {
      const LinkQuality quality{.delay = std::chrono::milliseconds(random.below(100)),
                                .jitter = std::chrono::milliseconds(random.below(50)),
                                .loss = random.between(0, 0.1F),
                                .duplication = random.between(0, 0.25F),
                                .stream = chance(random, 0.25F)};
      simulation.join(request_of(name), quality).drift = random.between(-0.01F, 0.01F);
    }
    simulation.run_until([&] { return !simulation.server.room().view().placings.empty(); });
    for (SimulatedClient& client : simulation.clients) {
      for (LossyLink* link : {&client.up, &client.down}) {
        link->quality.outages = 0.001F;
        link->quality.longest_outage = 4s;
      }
    }
    simulation.run_for(8s);
    for (SimulatedClient& client : simulation.clients) {
      client.up.quality.outages = client.down.quality.outages = 0;
    }
    // A server that stops waits only 3 s, so the last outage must end and its backlog drain.
    simulation.run_for(8s);
    simulation.server.shut_down();
    simulation.run_to_end();
    for (SimulatedClient& client : simulation.clients) {
      check_agrees(client, simulation.recorder.results.at(0));
      CHECK(client.lockstep().tally().hash_mismatches == 0);
    }
  }
}

TEST_CASE("figure: at 100 ms and 5% loss, inputs are on time and rivals' corrections small") {
  for (std::uint64_t seed = 1; seed <= 2; ++seed) {
    CAPTURE(seed);
    Simulation simulation(circuit_room(3, 3, seed), seed);
    join_bots(simulation, 3, poor_100ms);
    const ClientTally sum = finish_race(simulation);
    const double late = percent(sum.late_inputs, sum.inputs);
    const double small = 100 - percent(sum.corrections.large_rivals, sum.corrections.rivals);
    MESSAGE(late, "% of ", sum.inputs, " inputs late; ", small, "% of ", sum.corrections.rivals,
            " corrections under 0.5 m");
    CHECK(late < 0.5);
    CHECK(small >= 99);
  }
}

TEST_CASE("figure: a lone car whose inputs were all on time is never corrected") {
  int punctual = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    CAPTURE(seed);
    Simulation simulation(ring_room(Mode::race, Pace::realtime, 1), seed);
    join_bots(simulation, 1, poor_100ms);
    if (const ClientTally sum = finish_race(simulation); sum.late_inputs == 0) {
      ++punctual;
      CHECK(sum.corrections.own == 0);
    }
  }
  MESSAGE(punctual, " of 10 races had no late input");
  CHECK(punctual > 0);
}

TEST_CASE("figure: on a stream that stalls at 1% loss, under 2% of inputs are late") {
  Simulation simulation(circuit_room(3, 0, 1));
  join_bots(simulation, 3, stream_100ms);
  const ClientTally sum = finish_race(simulation);
  MESSAGE(percent(sum.late_inputs, sum.inputs), "% of ", sum.inputs, " inputs late");
  CHECK(percent(sum.late_inputs, sum.inputs) < 2);
}

TEST_CASE("figure: with 24 cars, a client receives at most 100 kbit/s") {
  Simulation simulation(circuit_room(1, 23, 1));
  const SimulatedClient& client = simulation.join(request_of("Ann"), clean_50ms);
  simulation.run_for(3s);
  double worst_kbps = 0;
  for (int second = 0; second < 40; ++second) {
    const std::size_t before = client.down.wire_bytes;
    simulation.run_for(1s);
    worst_kbps = std::max(worst_kbps, static_cast<double>(client.down.wire_bytes - before) / 125);
  }
  MESSAGE(worst_kbps, " kbit/s in the worst second");
  CHECK(worst_kbps > 30);
  CHECK(worst_kbps <= 100);
}

TEST_CASE("a driver's input moves its car at once, long before the server has heard of it") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 1));
  SimulatedClient& client = simulation.join(request_of("Ann"), {.delay = 100ms});
  Input input;
  client.drive = [&](LockstepClient& lockstep, Instant now) {
    if (lockstep.state() == ClientState::driving && lockstep.heat().wants_input(now)) {
      lockstep.heat().drive(input, 1, now);
    }
  };
  simulation.run_for(6s);
  input.steer = full_steer;
  simulation.run_for(30ms);
  CHECK(client.lockstep().heat().present(simulation.now).state.cars[0].steer_rad > 0);
  CHECK(simulation.recorder.frames.back().inputs[0].steer == 0);
}

TEST_CASE("when packets arrive out of order, no car jumps back in the picture") {
  Simulation simulation(circuit_room(1, 3, 1));
  SimulatedClient& client =
      simulation.join(request_of("Ann"), {.delay = 20ms, .jitter = 80ms, .duplication = 0.25F});
  simulation.run_for(6s);
  ClientHeat& heat = client.lockstep().heat();
  std::vector<std::optional<Pose>> drawn(4);
  for (int frame = 0; frame < 2000; ++frame) {
    const std::uint64_t rollbacks = heat.corrections().rollbacks;
    for (std::uint32_t car = 0; car < drawn.size(); ++car) {
      const Pose pose = heat.pose(car, simulation.now);
      if (drawn[car]) {
        const Vec3 moved_m = displacement(drawn[car]->position_m, pose.position_m);
        REQUIRE(dot(moved_m, axes_of(pose.orientation).forward) >= 0);
      }
      drawn[car] = pose;
    }
    REQUIRE(heat.corrections().rollbacks <= rollbacks + 1);
    simulation.run_for(7ms);
  }
  CHECK(heat.corrections().rivals > 100);
}

TEST_CASE("a correction moves the simulation at once, and the picture gradually") {
  const Venue& venue = ring_venue();
  Heat heat = *Heat::start(venue, {.mode = Mode::time_trial});
  Prediction prediction(heat.world(), std::nullopt);
  prediction.advance(heat.world(), 200);
  const Position parked_m = prediction.pose(0, 0).position_m;

  const Frame flat_out{.inputs = {{.throttle = full_pedal}}};
  prediction.confirm(0, flat_out);
  heat.advance(flat_out);
  prediction.advance(heat.world(), 200);
  const auto gap_m = [&](const Position& place_m) {
    return length(displacement(place_m, prediction.pose(0, 1).position_m));
  };
  REQUIRE(length(displacement(parked_m, prediction.world().state.cars[0].body.position_m)) > 0.5F);
  CHECK(gap_m(parked_m) < 0.15F);
  CHECK(prediction.corrections().large_rivals == 1);

  prediction.advance(heat.world(), 400);
  while (heat.tick() < 400) {
    heat.advance(flat_out);
  }
  CHECK(state_hash(prediction.world().state) == state_hash(heat.world().state));
  CHECK(gap_m(heat.world().state.cars[0].body.position_m) < 0.001F);
}

TEST_CASE("a client follows a clock that is 1% off, and a server that has dropped time") {
  for (const float drift : {-0.01F, 0.01F}) {
    CAPTURE(drift);
    RoomSettings settings = ring_room(Mode::race, Pace::realtime, 1);
    settings.sessions = {{.laps = 100}};
    Simulation simulation(settings);
    SimulatedClient& client = simulation.join(request_of("Ann"), clean_50ms);
    client.drift = drift;
    const auto ahead_ticks = [&] {
      const World& present = client.lockstep().heat().present(client.clock(simulation.now));
      return static_cast<double>(present.state.tick) -
             static_cast<double>(simulation.recorder.frames.size());
    };
    simulation.run_for(30s);
    CHECK(simulation.recorder.frames.size() == doctest::Approx(30 * 240).epsilon(0.01));
    CHECK(ahead_ticks() >= 6);  // The 25 ms that an input takes.
    CHECK(ahead_ticks() <= 16);

    simulation.server_stalls_until = simulation.now + 2500ms;
    simulation.run_for(2400ms);
    CHECK(ahead_ticks() <= max_prediction_ticks);
    CHECK(ahead_ticks() > 240);
    simulation.run_for(4s);
    CHECK(ahead_ticks() >= 6);
    CHECK(ahead_ticks() <= 16);
    CHECK(client.lockstep().tally().late_inputs == 0);
  }
}

}  // namespace
}  // namespace chicane::test
