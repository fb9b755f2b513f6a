#include <doctest/doctest.h>

#include "shared/physics/world/snapshot.hpp"
#include "tests/server/simulation.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

/// 250 ms there and back on average.
constexpr LinkQuality terrible{.delay = 75ms, .jitter = 100ms, .loss = 0.25F, .duplication = 0.25F};
constexpr LinkQuality poor{.delay = 2ms, .jitter = 15ms, .loss = 0.1F, .duplication = 0.25F};

std::uint64_t hash_of_replaying(const Recorder& recorder) {
  World world = *make_world(recorder.scene);
  std::uint64_t hash = 0;
  for (const Frame& frame : recorder.frames) {
    step(world, frame);
    hash = state_hash(world.state, hash);
  }
  return hash;
}

std::uint64_t stepped_hash(std::uint64_t room_seed, const std::vector<std::string>& arrivals,
                           LinkQuality quality) {
  RoomSettings settings = ring_room(Mode::race, Pace::stepped, 3);
  settings.seed = room_seed;
  settings.bots = {{"Bea"}};
  Simulation simulation(settings, quality.delay.count());
  for (const std::string& name : arrivals) {
    simulation.join(request_of(name), quality);
    simulation.run_for(300ms);
  }
  simulation.run_to_end();

  const SessionResult& result = simulation.recorder.results.at(0);
  CHECK(simulation.recorder.grid == std::vector<std::string>{"Ann", "Bea", "Cy", "Di"});
  for (SimulatedClient& client : simulation.clients) {
    check_agrees(client, result);
    CHECK(client.lockstep().tally().laps == 1);
    CHECK(client.lockstep().tally().late_inputs == 0);
  }
  return result.placings.front().hash;
}

TEST_CASE("a seed repeats a stepped race, whatever the link and the order of arrival") {
  const std::uint64_t hash = stepped_hash(5, {"Ann", "Cy", "Di"}, {});
  CHECK(stepped_hash(5, {"Di", "Ann", "Cy"}, poor) == hash);
  CHECK(stepped_hash(6, {"Ann", "Cy", "Di"}, {}) != hash);
}

TEST_CASE("a stepped car retires when its last answer runs out, however soon its driver leaves") {
  constexpr std::uint16_t answered_ticks = 8;
  for (const bool leaves_before_the_rival_answers : {false, true}) {
    Simulation simulation(ring_room(Mode::race, Pace::stepped, 2));
    SimulatedClient& leaver = simulation.join(request_of("Ann"));
    SimulatedClient& rival = simulation.join(request_of("Ben"));
    leaver.drive = {};
    const auto drive_rival = std::exchange(rival.drive, {});
    simulation.run_until([&] { return leaver.lockstep().state() == ClientState::driving; });
    leaver.lockstep().heat().drive({}, answered_ticks, leaver.clock(simulation.now));
    if (!leaves_before_the_rival_answers) {
      rival.drive = drive_rival;
    }
    simulation.run_for(1s);
    leaver.lockstep().end(std::nullopt);
    simulation.run_for(1s);
    rival.drive = drive_rival;
    simulation.run_to_end();
    CHECK(simulation.recorder.frames.at(answered_ticks).events ==
          std::vector<Event>{{EventKind::leave, 0}});
  }
}

TEST_CASE("with late, lost and doubled inputs, everyone simulates the frames that were recorded") {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    CAPTURE(seed);
    RoomSettings settings = ring_room(Mode::race, Pace::realtime, 3);
    Simulation simulation(settings, seed);
    SimulatedClient& near = simulation.join(request_of("Near"));
    SimulatedClient& far = simulation.join(request_of("Far"), terrible);
    simulation.join(request_of("Middle"), poor);
    simulation.run_to_end();

    const SessionResult& result = simulation.recorder.results.at(0);
    CHECK(result.results.complete);
    CHECK(hash_of_replaying(simulation.recorder) == result.placings.front().hash);
    for (SimulatedClient& client : simulation.clients) {
      check_agrees(client, result);
    }
    CHECK(far.lockstep().tally().late_inputs > 0);
    CHECK(near.lockstep().tally().late_inputs == 0);
  }
}

TEST_CASE("in real time the server seals 240 frames a second, and a client sends 60 inputs") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 1));
  SimulatedClient& client = simulation.join(request_of("Ann"), {.delay = 50ms});
  simulation.run_for(2s);
  const std::size_t frames = simulation.recorder.frames.size();
  const ClientTally before = client.lockstep().tally();
  simulation.run_for(5s);

  const ClientTally after = client.lockstep().tally();
  CHECK(simulation.recorder.frames.size() - frames == doctest::Approx(1200).epsilon(0.002));
  CHECK(after.inputs - before.inputs == doctest::Approx(300).epsilon(0.01));
  CHECK(after.late_inputs == 0);
}

TEST_CASE("a server that stalls drops the time and no tick, and its clients follow") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 1));
  SimulatedClient& client = simulation.join(request_of("Ann"));
  simulation.run_for(4s);
  const std::size_t frames = simulation.recorder.frames.size();
  simulation.now += 3s;
  simulation.run_for(0s);
  CHECK(simulation.recorder.frames.size() - frames == 24);
  simulation.run_to_end();
  check_agrees(client, simulation.recorder.results.at(0));
}

TEST_CASE("in real time a dead link brakes its car, then retires it, and delays nobody") {
  RoomSettings settings = ring_room(Mode::race, Pace::realtime, 2);
  settings.sessions = {{.laps = 2}};
  Simulation simulation(settings);
  SimulatedClient& alive = simulation.join(request_of("Alive"));
  SimulatedClient& dead = simulation.join(impatient(request_of("Dead")));
  simulation.run_for(2s);
  const std::uint32_t seat = dead.lockstep().heat().start().seat;
  dead.up.quality.loss = dead.down.quality.loss = 1;
  simulation.run_for(1s);
  CHECK(simulation.recorder.frames.back().inputs[seat].brake == full_pedal);
  CHECK(simulation.recorder.frames.back().inputs[seat].throttle == 0);
  simulation.run_to_end();

  const SessionResult& result = simulation.recorder.results.at(0);
  check_agrees(alive, result);
  CHECK(alive.lockstep().tally().late_inputs == 0);
  CHECK(placing_of(result, "Dead").standing.status == RaceStatus::retired);
  CHECK(dead.lockstep().error().message == "the server has been silent for 10 s");
}

TEST_CASE("a stepped race drops a driver who stops answering, and goes on") {
  Simulation simulation(ring_room(Mode::race, Pace::stepped, 2));
  SimulatedClient& awake = simulation.join(request_of("Awake"));
  SimulatedClient& asleep = simulation.join(request_of("Asleep"));
  simulation.run_until([&] { return simulation.recorder.frames.size() >= 1000; });
  asleep.drive = nullptr;
  simulation.run_for(9s);
  CHECK(simulation.recorder.frames.size() <= 1004);
  simulation.run_to_end();

  const SessionResult& result = simulation.recorder.results.at(0);
  check_agrees(awake, result);
  CHECK(placing_of(result, "Awake").standing.status == RaceStatus::finished);
  CHECK(placing_of(result, "Asleep").standing.status == RaceStatus::retired);
  CHECK(asleep.lockstep().error().message == "dropped after 10 s without an input");
}

TEST_CASE("stepped drivers may answer for runs of different lengths") {
  Simulation simulation(ring_room(Mode::race, Pace::stepped, 2));
  for (const std::uint16_t run : {std::uint16_t{7}, std::uint16_t{240}}) {
    simulation.join(request_of(std::to_string(run))).drive = [run](auto& client, Instant now) {
      if (client.state() == ClientState::driving && client.heat().wants_input(now)) {
        const auto answer = static_cast<std::uint8_t>(client.heat().confirmed().tick() / run);
        client.heat().drive({.brake = answer}, run, now);
      }
    };
  }
  simulation.run_until([&] { return simulation.recorder.frames.size() >= 700; });
  for (Tick tick = 0; tick < 700; ++tick) {
    const std::vector<Input>& inputs = simulation.recorder.frames[tick].inputs;
    REQUIRE(inputs[0].brake == tick / 240);
    REQUIRE(inputs[1].brake == tick / 7);
  }
}

TEST_CASE("a stepped driver is not asked for an input between the last frame and the end") {
  int looks = 0;
  // The seed decides which of the two datagrams comes first.
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    CAPTURE(seed);
    Simulation simulation(ring_room(Mode::race, Pace::stepped, 1), seed);
    SimulatedClient& ann = simulation.join(request_of("Ann"), {.jitter = 5ms});
    ann.drive = [&looks, drive = ann.drive](LockstepClient& client, Instant now) {
      if (client.state() == ClientState::driving &&
          client.heat().confirmed().race().phase() == RacePhase::over) {
        ++looks;
        CHECK_FALSE(client.heat().wants_input(now));
      }
      drive(client, now);
    };
    simulation.run_to_end();
  }
  CHECK(looks > 0);
}

TEST_CASE("in a time trial each driver has a world, and one who stands still holds up no other") {
  Simulation simulation(ring_room(Mode::time_trial, Pace::stepped, 3));
  SimulatedClient& first = simulation.join(request_of("Ann"));
  simulation.join(request_of("Bob"), poor);
  SimulatedClient& parked = simulation.join(request_of("Parked"), {.delay = 20ms});
  parked.drive = [](LockstepClient& client, Instant now) {
    if (client.state() == ClientState::driving && client.heat().wants_input(now)) {
      client.heat().drive({.brake = full_pedal}, 240, now);
    }
  };
  simulation.run_to_end();

  const SessionResult& result = simulation.recorder.results.at(0);
  for (SimulatedClient& client : simulation.clients) {
    check_agrees(client, result);
  }
  CHECK(result.placings[0].standing.distance_m ==
        doctest::Approx(result.placings[1].standing.distance_m).epsilon(0.002));
  CHECK(result.placings.back().driver.name == "Parked");
  CHECK(result.placings.back().standing.status == RaceStatus::timed_out);
  CHECK(parked.lockstep().tally().ticks > first.lockstep().tally().ticks);
  REQUIRE(result.ghosts.size() == 2);
  for (std::size_t i = 0; i < 2; ++i) {
    CHECK(result.ghosts[i].claim.driver == result.placings[i].driver);
    CHECK(result.ghosts[i].claim.lap_us == result.placings[i].standing.best_lap_us);
    CHECK(result.ghosts[i].claim.spawn_seed == 0);
  }
  CHECK(result.ghosts[0].claim.lap_us <= result.ghosts[1].claim.lap_us);
}

TEST_CASE("a time trial of over half an hour goes on in a fresh world") {
  RoomSettings settings = ring_room(Mode::time_trial, Pace::stepped, 0);
  settings.bots = {{"Ann"}};
  settings.sessions = {{.laps = 250}};
  Simulation simulation(settings);
  simulation.run_to_end();

  const Placing& placing = simulation.recorder.results.at(0).placings.at(0);
  CHECK(placing.standing.status == RaceStatus::finished);
  CHECK(placing.standing.laps == 250);
  REQUIRE(to_seconds(placing.standing.total_us) > 30 * 60);
  CHECK(to_seconds(time_at(placing.ticks)) < to_seconds(placing.standing.total_us) - 29 * 60);
}

TEST_CASE("a live spawn does not follow from the room's seed") {
  const auto spawn_seed = [](std::uint64_t chance) {
    Simulation simulation(ring_room(Mode::time_trial, Pace::realtime, 1), chance);
    LockstepClient& client = simulation.join(request_of("Ann")).lockstep();
    simulation.run_until([&] { return client.state() == ClientState::driving; });
    return client.heat().start().setup.spawn_seed;
  };
  CHECK(spawn_seed(1) != spawn_seed(2));
}

TEST_CASE("a driver who comes during a race watches it, and drives in the next") {
  RoomSettings settings = ring_room(Mode::race, Pace::stepped, 1);
  settings.once = false;
  Simulation simulation(settings);
  SimulatedClient& early = simulation.join(request_of("Early"));
  simulation.run_until([&] { return !simulation.recorder.frames.empty(); });
  SimulatedClient& late = simulation.join(request_of("Late"));
  simulation.run_until([&] { return simulation.recorder.results.size() == 2; });
  simulation.server.shut_down();
  simulation.run_to_end();

  CHECK(simulation.recorder.results[0].placings.size() == 1);
  CHECK(simulation.recorder.results[1].placings.size() == 2);
  CHECK(early.lockstep().tally().heats == 2);
  CHECK(late.lockstep().tally().heats == 2);
  check_agrees(early, simulation.recorder.results[1]);
  check_agrees(late, simulation.recorder.results[1]);
}

TEST_CASE("drivers who come together start together when no number is awaited") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 0));
  simulation.join(request_of("Ann"));
  simulation.join(request_of("Bob"), {.delay = 50ms});
  simulation.run_until([&] { return !simulation.recorder.frames.empty(); });
  CHECK(simulation.recorder.grid.size() == 2);
}

TEST_CASE("in real time, frames are sealed four at a time, 60 times a second") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 1));
  simulation.join(request_of("Ann"));
  const std::vector<Frame>& frames = simulation.recorder.frames;
  simulation.run_until([&] { return !frames.empty(); });
  REQUIRE(frames.size() == 4);
  simulation.run_until([&] { return frames.size() > 4; });
  const Instant first_at = simulation.now;
  for (std::size_t sealed = 8; sealed <= 244; sealed += 4) {
    REQUIRE(frames.size() == sealed);
    simulation.run_until([&] { return frames.size() > sealed; });
  }
  CHECK(std::chrono::abs(simulation.now - first_at - std::chrono::seconds(1)) <=
        std::chrono::microseconds(2));
}

TEST_CASE("a session has its cars from the moment that it can be seen") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 1));
  simulation.join(request_of("Ann"));
  simulation.run_until([&] { return simulation.server.room().view().progress.has_value(); });
  CHECK(simulation.server.room().view().placings.size() == 1);
}

TEST_CASE("a server that stops in mid-race leaves every client on its last tick") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 2));
  simulation.join(request_of("Ann"));
  simulation.join(request_of("Bob"), poor);
  simulation.run_until([&] { return simulation.recorder.frames.size() == 1000; });
  simulation.server.shut_down();
  simulation.run_to_end();

  const SessionResult& result = simulation.recorder.results.at(0);
  CHECK_FALSE(result.results.complete);
  CHECK(result.placings.front().ticks == 1000);
  for (SimulatedClient& client : simulation.clients) {
    check_agrees(client, result);
  }
}

}  // namespace
}  // namespace chicane::test
