// Heats and time trials, with real cars on a small ring.
#include "shared/race/time_trial.hpp"

#include <doctest/doctest.h>

#include "shared/formats/replay/verify.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/replay/recordings.hpp"

namespace chicane {
namespace {

using test::must;

Venue ring_venue() {
  const Scene scene = test::ring_scene();
  return {scene.track, scene.models};
}

struct TrialRig {
  explicit TrialRig(const TrialSettings& settings)
      : trial(ring_venue(), settings, recorder), run(trial.next_run(1)) {}

  bool tick(const Input& input) {
    const Frame frame{.inputs = {input}};
    run.advance(frame);
    return trial.observe(run, frame);
  }

  /// Until the trial stops or wants a respawn, or the run has lasted this long.
  void hold(const Input& input, Tick seconds) {
    while (run.tick() < seconds * ticks_per_second && trial.is_driving() && !tick(input)) {
    }
  }

  Lap drive_lap(float speed_mps) {
    do {
      REQUIRE(!tick(test::Pilot{.speed_mps = speed_mps}.drive(run.world(), 0)));
    } while (run.ended_laps().empty());
    return run.ended_laps().front().lap;
  }

  KeyPair key = test::numbered_key(1);
  GhostRecorder recorder{{"Ada", key.public_key()}};
  TimeTrial trial;
  Heat run;
};

TEST_CASE("a held reset button respawns the car after the first second, except in a single run") {
  TrialRig series({});
  series.hold(Input{}.with(Button::reset), 3);
  CHECK(series.run.tick() == ticks_per_second);
  CHECK(series.trial.is_driving());

  TrialRig single({.single_run = true});
  single.hold(Input{}.with(Button::reset), 3);
  CHECK(single.run.tick() == 3 * ticks_per_second);
}

TEST_CASE("a car that stands for two minutes times out only in a series of runs with laps") {
  const auto status_after = [](const TrialSettings& settings, Tick seconds) {
    TrialRig rig(settings);
    rig.hold({.brake = full_pedal}, seconds);
    return rig.trial.standing().status;
  };
  CHECK(status_after({.laps = 1}, 119) == RaceStatus::racing);
  CHECK(status_after({.laps = 1}, 122) == RaceStatus::timed_out);
  CHECK(status_after({}, 122) == RaceStatus::racing);
  CHECK(status_after({.laps = 1, .single_run = true}, 122) == RaceStatus::racing);
}

TEST_CASE("a trial counts the laps of all its runs, and keeps the ghost of the fastest") {
  TrialRig rig({.laps = 3});
  const Lap slow = rig.drive_lap(9);
  rig.run = rig.trial.next_run(2);
  const Lap fast = rig.drive_lap(11);
  rig.run = rig.trial.next_run(3);
  CHECK(rig.run.setup().race.laps == 1);
  const Lap middling = rig.drive_lap(10);

  CHECK(rig.trial.standing().status == RaceStatus::finished);
  CHECK(rig.trial.standing().total_us == slow.time_us + fast.time_us + middling.time_us);
  CHECK(rig.trial.listed_laps().size() == 3);
  const Verdict verdict =
      verify(memory_source(seal_ghost(rig.recorder.best().value(), {rig.key})), {});
  REQUIRE(verdict.verified());
  CHECK(verdict.simulation->lap == fast);
  CHECK(verdict.replay->header.ghost->spawn_seed == 2);
}

TEST_CASE("heats that are stepped in a batch have the hashes of worlds that are stepped alone") {
  const Venue venue = ring_venue();
  Heat first = must(Heat::start(venue, {.mode = Mode::time_trial, .spawn_seed = 1}));
  Heat second = must(Heat::start(venue, {.mode = Mode::time_trial, .spawn_seed = 2}));
  World alone = second.world();
  std::uint64_t hash = 0;
  const Frame frame{.inputs = {{.throttle = full_pedal}}};
  Batch batch;
  while (alone.state.tick < ticks_per_second) {
    batch.step(std::array{first.begin_tick(frame), second.begin_tick(frame)});
    first.end_tick(frame);
    second.end_tick(frame);
    step(alone, frame);
    hash = state_hash(alone.state, hash);
  }
  CHECK(second.hash() == hash);
  CHECK(first.hash() != hash);
}

TEST_CASE("a heat with no race times every seat, and a reset spoils only its own car's lap") {
  const Scene scene = test::ring_scene(2);
  const Episode episode{
      .cars = {{.placement = {.station_m = -5}}, {.placement = {.station_m = -60}}}};
  Heat heat = must(Heat::start_episode({scene.track, scene.models}, episode, Hashing::off));
  Frame frame = empty_frame(heat.world());
  while (heat.tick() < Tick{26} * ticks_per_second && heat.laps_of(1) == 0) {
    frame.inputs = {test::Pilot().drive(heat.world(), 0), test::Pilot().drive(heat.world(), 1)};
    const bool resets = heat.tick() == Tick{10} * ticks_per_second;
    frame.events.assign(resets ? 1 : 0, {.kind = EventKind::reset, .seat = 1});
    heat.advance(frame);
  }
  CHECK(heat.timer(0).last_lap().value().valid);
  CHECK(!heat.timer(1).last_lap().value().valid);
}

}  // namespace
}  // namespace chicane
