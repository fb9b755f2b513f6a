#include "tests/bench/recording.hpp"

#include <algorithm>
#include <numeric>

#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/support/must.hpp"

namespace chicane::bench {
namespace {

/// The seats take the models in turn.
std::uint8_t model_in(const Scene& scene, std::uint32_t seat) {
  return static_cast<std::uint8_t>(seat % scene.models.size());
}

std::vector<Driver> hire_drivers(const World& world) {
  const Scene& scene = world.scene;
  std::vector<std::shared_ptr<const DrivingPlan>> plans;
  plans.reserve(scene.models.size());
  for (const std::shared_ptr<const CarModel>& model : scene.models) {
    plans.push_back(plan_driving(world.track(), *model));
  }
  std::vector<Driver> drivers;
  drivers.reserve(scene.settings.seats);
  for (std::uint32_t seat = 0; seat < scene.settings.seats; ++seat) {
    drivers.emplace_back(plans[model_in(scene, seat)], seat, seat);
  }
  return drivers;
}

Progress progress_since(const std::vector<Standing>& grid, const RaceLoop& loop) {
  std::vector<double> distances_m(grid.size());
  for (const Standing& standing : loop.race().standings(loop.world())) {
    distances_m[standing.seat] += standing.distance_m;
  }
  for (const Standing& standing : grid) {
    distances_m[standing.seat] -= standing.distance_m;
  }
  return progress_of(distances_m);
}

}  // namespace

Scene usual_scene(std::uint32_t cars) {
  std::vector<std::string> warnings;
  static const auto track = test::must(load_track(default_track_name, {}, warnings));
  static const auto car = test::must(load_car(std::string(default_car_name), warnings));
  return {.track = track, .models = {car}, .settings = {.seats = cars}};
}

RaceLoop::RaceLoop(const Scene& scene, SimdPath path, std::span<const Placement> placements)
    : world_(test::must(make_world(scene))),
      race_(scene, endless_race),
      frame_(empty_frame(world_)) {
  world_.simd_path = path;
  for (std::uint32_t seat = 0; seat < scene.settings.seats; ++seat) {
    const auto number = static_cast<std::uint8_t>(seat);
    frame_.events.push_back(
        {.kind = EventKind::join, .seat = number, .model = model_in(scene, seat), .slot = number});
  }
  step(world_, frame_);
  for (std::uint32_t seat = 0; seat < placements.size(); ++seat) {
    spawn(world_, seat, model_in(scene, seat), placements[seat]);
  }
  race_.observe(world_, frame_);
  hash_ = state_hash(world_.state);
}

void RaceLoop::tick(std::span<const Input> inputs) {
  frame_.events.clear();
  std::copy(inputs.begin(), inputs.end(), frame_.inputs.begin());
  step(world_, frame_);
  race_.observe(world_, frame_);
  hash_ = state_hash(world_.state, hash_);
}

Progress progress_of(std::span<const double> distances_m) {
  const double sum_m = std::accumulate(distances_m.begin(), distances_m.end(), 0.0);
  return {sum_m / static_cast<double>(distances_m.size()), std::ranges::min(distances_m)};
}

Recording record_race(const Scene& scene, int seconds) {
  const std::size_t cars = scene.settings.seats;
  Recording recording{.scene = scene, .inputs = {cars}, .bodies = {cars}};
  RaceLoop loop(scene);
  std::vector<Driver> drivers = hire_drivers(loop.world());
  const std::vector<Standing> grid = loop.race().standings(loop.world());
  double decisions_in_wake = 0;
  for (Tick tick = 0; tick < Tick{ticks_per_second} * seconds; ++tick) {
    for (std::size_t seat = 0; seat < cars && tick % ticks_per_decision == 0; ++seat) {
      const CarState& car = loop.world().state.cars[seat];
      recording.inputs.values.push_back(drivers[seat].drive(loop.world()));
      recording.bodies.values.push_back(car.body);
      decisions_in_wake += car.wake > 0 ? 1 : 0;
    }
    loop.tick(recording.inputs.at(tick));
  }
  recording.progress = progress_since(grid, loop);
  recording.wake_share = decisions_in_wake / static_cast<double>(recording.inputs.values.size());
  recording.hash = loop.hash();
  return recording;
}

Trial playback(const Recording& recording, SimdPath path) {
  return [&recording, path] {
    RaceLoop loop(recording.scene, path);
    const double cost_ns = time_ns(thread_cpu_ns, [&] {
      for (Tick tick = 0, end = recording.inputs.ticks(); tick < end; ++tick) {
        loop.tick(recording.inputs.at(tick));
      }
    });
    if (loop.hash() != recording.hash) {
      test::must(
          fail("the playback on the {} path is not the race that was recorded", name_of(path)));
    }
    return cost_ns / recording.inputs.car_ticks();
  };
}

}  // namespace chicane::bench
