#include "tests/determinism/recording.hpp"

#include "shared/base/files.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/replay/episode_recorder.hpp"
#include "shared/formats/replay/replay_writer.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/trial_run.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::test {
namespace {

constexpr std::uint64_t golden_spawn_seed = 1;
constexpr Tick ticks_per_golden_input = 4;

bool is_ghost(const Scenario& scenario) {
  return scenario.file_name.ends_with(".ghost");
}

Episode episode_of(const Scenario& scenario) {
  return {.cars = scenario.starts, .world = scenario.settings};
}

Tick tick_at(float time_s) {
  return static_cast<Tick>(time_s * ticks_per_second);
}

/// Pure pursuit of a point on the leg's line, about half a second ahead.
Input follow_leg(const World& world, const CarState& car, const Leg& leg) {
  const float speed_mps = length(car.body.velocity_mps);
  const float ahead_m = car.place.station_m + 5 + speed_mps / 3;
  const CrossSection ahead = section_at(world.track(), ahead_m);
  const float offset_m =
      leg.offset_m + (leg.by_pit_lane ? pit_path_offset_m(world.track(), ahead_m) : 0);
  const Vec3 aim_m = to_local(axes_of(car.body.orientation),
                              displacement(car.body.position_m, place_on(ahead, offset_m)));
  const CarSpec& spec = world.model_of(car).spec();
  const float steer_rad = 2 * spec.chassis.wheelbase_m * aim_m.y / dot(aim_m, aim_m);
  const float pedal = leg.speed_mps == 0 ? -1 : (leg.speed_mps - speed_mps) / 3;
  Input input = quantise_input(pedal, -pedal, steer_rad / spec.steering.lock_rad);
  input.pit = leg.pit;
  for (const Button button : leg.buttons) {
    input = input.with(button);
  }
  return input;
}

void add_events(const Scenario& scenario, const Entrant& entrant, Tick tick, Frame& frame) {
  if (scenario.starts.empty() && tick == tick_at(entrant.join_s)) {
    frame.events.push_back({EventKind::join, entrant.seat, entrant.model, entrant.slot});
  }
  if (entrant.reset_s && tick == tick_at(*entrant.reset_s)) {
    frame.events.push_back({EventKind::reset, entrant.seat});
  }
  if (entrant.leave_s && tick == tick_at(*entrant.leave_s)) {
    frame.events.push_back({EventKind::leave, entrant.seat});
  }
}

/// Of two entrants of one seat, the later overrides the earlier once it has joined.
void add_input(const Entrant& entrant, const World& world, Frame& frame) {
  const CarState& car = world.state.cars[entrant.seat];
  for (const Leg& leg : entrant.legs) {
    if (car.is(CarFlag::present) && world.state.tick >= tick_at(max(leg.from_s, entrant.join_s))) {
      frame.inputs[entrant.seat] = follow_leg(world, car, leg);
    }
  }
}

Identity golden_driver(const KeyPair& key) {
  return {.name = "Golden", .key = key.public_key()};
}

void save_ghost(const Recording& run, const KeyPair& key, const std::filesystem::path& file) {
  World world = run.start;
  LapTimer timer(world.track(), world.state.cars.front());
  GhostRecorder recorder(golden_driver(key));
  recorder.start(world.scene, golden_spawn_seed);
  for (std::size_t tick = 0; tick < run.frames.size(); ++tick) {
    step(world, run.frames[tick]);
    recorder.record(run.frames[tick], run.hashes[tick]);
    if (timer.observe(world.track(), world.state.cars.front(), world.state.tick)) {
      must(write_file(file, seal_ghost(recorder.cut(*timer.last_lap()), {key})));
      return;
    }
  }
  must(fail("{}: the car completes no lap", file.string()));
}

void save_race(const Recording& run, const KeyPair& key, const std::filesystem::path& file) {
  World world = run.start;
  ReplayWriter writer = must(ReplayWriter::create(file, world.scene, {.laps = 1}, {key}));
  for (std::size_t tick = 0; tick < run.frames.size(); ++tick) {
    for (const Event& event : run.frames[tick].events) {
      if (event.kind == EventKind::join) {
        writer.introduce(golden_driver(key));
      }
    }
    step(world, run.frames[tick]);
    must(writer.record(world, run.frames[tick], run.hashes[tick]));
  }
  must(writer.finish());
}

void save_episode(const Episode& episode, const Recording& run, const KeyPair& key,
                  const std::filesystem::path& file) {
  const Scene& scene = run.start.scene;
  const std::vector<Identity> drivers(episode.cars.size(), golden_driver(key));
  EpisodeRecorder recorder =
      must(EpisodeRecorder::start({scene.track, scene.models}, episode, drivers, key));
  for (const Frame& frame : run.frames) {
    must(recorder.record(frame));
  }
  must(write_file(file, std::move(recorder).finish()));
}

}  // namespace

World import_world(const Scenario& scenario) {
  Scene scene{.track = must(track_from_text(scenario.track_toml, "golden.toml")),
              .settings = scenario.settings};
  std::vector<std::string> warnings;
  for (const std::string_view car : scenario.cars) {
    scene.models.push_back(must(load_car(std::string(car), warnings)));
  }
  std::optional<Endurance>& endurance = scene.settings.endurance;
  endurance = must(
      plan_endurance({scene.track, scene.models}, scenario.endurance, scene.settings.seats, {}));
  if (endurance && scenario.pit_lane) {
    endurance->pit_lane = scenario.pit_lane;
  }
  scene.settings.revision = lowest_revision(scene.settings);
  if (!scenario.starts.empty()) {
    const Venue venue{scene.track, scene.models};
    return must(Heat::start_episode(venue, episode_of(scenario), Hashing::off)).world();
  }
  return must(is_ghost(scenario) ? start_run(scene, golden_spawn_seed) : make_world(scene));
}

Recording record(const Scenario& scenario) {
  Recording run{.start = import_world(scenario)};
  World world = run.start;
  Frame frame = empty_frame(world);
  std::uint64_t hash = 0;
  for (Tick tick = 0; tick < tick_at(scenario.length_s); ++tick) {
    frame.events.clear();
    for (const Entrant& entrant : scenario.entrants) {
      if (!is_ghost(scenario)) {
        add_events(scenario, entrant, tick, frame);
      }
      if (tick % ticks_per_golden_input == 0) {
        add_input(entrant, world, frame);
      }
    }
    for (const auto& [at_s, event] : scenario.events) {
      if (tick == tick_at(at_s)) {
        frame.events.push_back(event);
      }
    }
    must(check_frame(world.scene, frame));
    step(world, frame);
    hash = state_hash(world.state, hash);
    run.frames.push_back(frame);
    run.hashes.push_back(hash);
  }
  return run;
}

void save_golden(const Scenario& scenario, const std::filesystem::path& file) {
  const KeyPair key(KeySeed{});
  if (is_ghost(scenario)) {
    save_ghost(record(scenario), key, file);
  } else if (!scenario.starts.empty()) {
    save_episode(episode_of(scenario), record(scenario), key, file);
  } else {
    save_race(record(scenario), key, file);
  }
}

}  // namespace chicane::test
