// Taking up a heat in its middle: coming late, watching, coming back, and repairing a desync.

#include "shared/physics/world/snapshot.hpp"

#include <doctest/doctest.h>

#include "tests/server/simulation.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

constexpr LinkQuality fair{.delay = 25ms, .jitter = 10ms, .loss = 0.02F};

RoomSettings long_race(std::uint32_t remote, Mode mode = Mode::race) {
  RoomSettings settings = ring_room(mode, Pace::realtime, remote);
  settings.sessions = {{.laps = 4}};
  return settings;
}

JoinRequest spectator(const std::string& name) {
  JoinRequest request = request_of(name);
  request.spectator = true;
  return request;
}

void set_loss(SimulatedClient& client, float loss) {
  client.up.quality.loss = client.down.quality.loss = loss;
}

/// As a fault in memory would.
CarState& tamper_with(const Heat& heat, std::uint32_t seat) {
  return const_cast<CarState&>(heat.world().state.cars[seat]);
}

TEST_CASE("a spectator who comes in mid-race ends with the server's hash and standings") {
  for (const Pace pace : {Pace::realtime, Pace::stepped}) {
    RoomSettings settings = long_race(1);
    settings.pace = pace;
    settings.bots = {{"House"}};
    Simulation simulation(settings);
    simulation.join(request_of("Ann"));
    simulation.run_until([&] { return simulation.recorder.frames.size() > 4000; });
    LockstepClient& watcher = simulation.join(spectator("Eve"), fair).lockstep();
    simulation.run_to_end();

    const SessionResult& result = simulation.recorder.results.at(0);
    REQUIRE(result.placings.size() == 2);
    REQUIRE(watcher.state() == ClientState::done);
    CHECK(watcher.tally().inputs == 0);
    CHECK(watcher.tally().hash_mismatches == 0);
    const Heat& heat = watcher.heat().confirmed();
    CHECK(heat.hash() == result.placings[0].hash);
    CHECK(heat.race().standings(heat.world()) ==
          std::vector{result.placings[0].standing, result.placings[1].standing});
  }
}

TEST_CASE("a spectator starts no race, and is not on the grid") {
  Simulation simulation(long_race(1));
  LockstepClient& watcher = simulation.join(spectator("Eve")).lockstep();
  simulation.run_for(3s);
  CHECK(watcher.state() == ClientState::waiting);
  simulation.join(request_of("Ann"));
  simulation.run_for(1s);
  CHECK(watcher.state() == ClientState::watching);
  CHECK(simulation.recorder.grid == std::vector<std::string>{"Ann"});
}

TEST_CASE("a driver who comes during a time trial drives at once") {
  RoomSettings settings = long_race(1, Mode::time_trial);
  settings.once = false;
  Simulation simulation(settings);
  simulation.join(request_of("Early"));
  simulation.run_for(10s);
  SimulatedClient& late = simulation.join(request_of("Late"), fair);
  simulation.run_until([&] { return !simulation.recorder.results.empty(); });
  simulation.server.shut_down();
  simulation.run_to_end();
  check_agrees(late, simulation.recorder.results.at(0));
  CHECK(late.lockstep().tally().laps == 4);
}

TEST_CASE("a driver who drops and returns has the same car, laps and position") {
  for (const auto& [mode, away] :
       {std::pair(Mode::race, 4s), std::pair(Mode::race, 15s), std::pair(Mode::time_trial, 15s)}) {
    CAPTURE(away.count());
    Simulation simulation(long_race(1, mode));
    SimulatedClient& first = simulation.join(impatient(request_of("Ann")), fair);
    simulation.run_until([&] { return first.lockstep().tally().laps == 2; });
    set_loss(first, 1);
    simulation.run_for(away);
    const Standing parked = simulation.server.room().view().placings.at(0).standing;
    REQUIRE(parked.status == RaceStatus::racing);

    SimulatedClient& second = simulation.join(request_of("Ann"), fair);
    simulation.run_until([&] { return second.lockstep().state() == ClientState::driving; });
    CHECK(second.lockstep().tally().laps == 2);
    CHECK(simulation.server.room().view().placings.at(0).standing.distance_m ==
          doctest::Approx(parked.distance_m).epsilon(0.002));
    simulation.run_to_end();

    const SessionResult& result = simulation.recorder.results.at(0);
    REQUIRE(result.placings.size() == 1);
    check_agrees(second, result);
    CHECK(result.placings[0].standing.status == RaceStatus::finished);
    CHECK(second.lockstep().tally().laps == 4);
  }
}

TEST_CASE("a client whose link comes back after 20 s reconnects by itself, and finishes") {
  Simulation simulation(long_race(1));
  SimulatedClient& client = simulation.join(request_of("Ann"), fair);
  simulation.run_until([&] { return client.lockstep().tally().laps == 2; });
  set_loss(client, 1);
  simulation.run_for(20s);
  CHECK(client.lockstep().state() == ClientState::joining);
  set_loss(client, 0);
  simulation.run_to_end();
  check_agrees(client, simulation.recorder.results.at(0));
  CHECK(client.lockstep().tally().laps == 4);
}

TEST_CASE("nobody else can take the car or the name of a driver who is away") {
  RoomSettings settings = long_race(1);
  settings.once = false;
  Simulation simulation(settings);
  SimulatedClient& ann = simulation.join(request_of("Ann"));
  simulation.run_for(2s);
  set_loss(ann, 1);
  simulation.run_for(12s);
  LockstepClient& other = simulation.join(request_of("Ann", "another key")).lockstep();
  simulation.run_for(1s);
  CHECK(other.error().message == "the name 'Ann' is taken");
}

TEST_CASE("a client that falls far behind takes a snapshot, and nobody else notices") {
  Simulation simulation(long_race(2));
  SimulatedClient& steady = simulation.join(request_of("Steady"), {.delay = 25ms});
  SimulatedClient& stalled = simulation.join(request_of("Stalled"), fair);
  simulation.run_for(6s);
  const Tick before = steady.lockstep().tally().ticks;
  set_loss(stalled, 1);
  simulation.run_for(7s);
  CHECK(steady.lockstep().tally().ticks - before == doctest::Approx(7 * 240).epsilon(0.01));
  set_loss(stalled, 0);
  simulation.run_for(4s);
  CHECK(stalled.lockstep().tally().snapshots == 1);
  CHECK(simulation.recorder.frames.size() - stalled.lockstep().tally().ticks < 20);
  CHECK(stalled.lockstep().heat().lead_ticks() < 60);
  simulation.run_to_end();

  check_agrees(steady, simulation.recorder.results.at(0));
  check_agrees(stalled, simulation.recorder.results.at(0));
  CHECK(steady.lockstep().tally().late_inputs == 0);
  CHECK(steady.lockstep().tally().snapshots == 0);
}

TEST_CASE("a desync is noticed and repaired within a second, and its first tick and field named") {
  Simulation simulation(long_race(2));
  SimulatedClient& client = simulation.join(request_of("Ann"), fair);
  simulation.join(request_of("Bob"), fair);
  simulation.run_for(15s);
  const Heat& heat = client.lockstep().heat().confirmed();
  const Tick spoilt = heat.tick();
  tamper_with(heat, 1).damage.corner_m[2] += 0.25F;
  simulation.run_for(1s);

  const std::optional<Desync> desync = client.lockstep().take_desync();
  REQUIRE(desync);
  CHECK(desync->tick == spoilt + 4);
  REQUIRE(desync->cause);
  CHECK(desync->cause->tick == spoilt + 1);
  CHECK(desync->cause->difference.field == "cars[1].damage.corner_m[2]");
  CHECK(desync->cause->difference.ours == "0.25");
  CHECK(desync->cause->difference.theirs == "0");
  simulation.run_to_end();
  check_agrees(client, simulation.recorder.results.at(0));
  CHECK(client.lockstep().tally().hash_mismatches == 1);
}

TEST_CASE("a client that asks for snapshots all the time gets one every two seconds") {
  Simulation simulation(long_race(1));
  LockstepClient& client = simulation.join(request_of("Ann")).lockstep();
  simulation.run_for(1s);
  const Instant end = simulation.now + 9s;
  simulation.run_until([&] {
    tamper_with(client.heat().confirmed(), 0).damage.rear_m = 0.25F;
    return simulation.now >= end;
  });
  CHECK(client.tally().snapshots == 5);
}

TEST_CASE("the history finds the first tick that differs, for as long as it reaches back") {
  Heat heat = *Heat::start(ring_venue(), {.mode = Mode::time_trial});
  const Frame frame{.inputs = {{.throttle = 100}}};
  StateHistory history;
  std::vector<std::uint64_t> hashes{0};
  while (heat.tick() < 2000) {
    history.record(heat.world().state, frame);
    heat.advance(frame);
    hashes.push_back(state_hash(heat.world().state));
  }
  const auto first_unlike = [&](Tick agreed, const std::vector<std::uint64_t>& claimed) {
    return history.first_unlike(heat.world().scene, agreed, claimed).value_or(WorldState{}).tick;
  };
  CHECK(first_unlike(1502, {hashes[1503], hashes[1504], 1, 2}) == 1505);
  CHECK(first_unlike(1502, {hashes[1503], hashes[1504], hashes[1505]}) == 0);
  CHECK(first_unlike(1999, {hashes[2000], 1}) == 0);
  CHECK(first_unlike(1000, {1}) == 0);
  CHECK(first_unlike(~Tick{0}, {1}) == 0);
}

TEST_CASE("damaged rules in a snapshot are refused, or are safe to race on") {
  Heat heat = *Heat::start(ring_venue(), {.race = {.laps = 1}, .world = {.seats = 2}});
  heat.advance({.inputs = {{}, {}}, .events = {{.seat = 0}, {.seat = 1, .slot = 1}}});
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    SavedHeat saved = heat.save();
    const auto size = static_cast<std::uint32_t>(saved.rules.size());
    saved.rules[random.below(size)] = static_cast<std::uint8_t>(random.next());
    saved.rules.resize(chance(random, 0.1F) ? random.below(size) : size);
    if (Heat copy = heat; copy.restore(saved)) {
      REQUIRE(copy.save() == saved);
      copy.advance(empty_frame(copy.world()));
      REQUIRE(copy.race().standings(copy.world()).size() == 2);
    } else {
      ++refused;
    }
  }
  CHECK(refused > 200);
}

}  // namespace
}  // namespace chicane::test
