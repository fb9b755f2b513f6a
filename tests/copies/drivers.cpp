#include "tests/copies/drivers.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/random.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/physics/world/step.hpp"
#include "shared/race/trial_run.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

constexpr float frame_s = 1.0F / 60;

/// A finger on one of two opposite keys, or on neither.
struct Finger {
  int key = 0;
  int frames_left = 0;
  float owed = 0;  // What the keys have fallen short of the level that is wanted.

  int follow(float wanted, float given, Random& random) {
    owed = std::clamp(owed + (wanted - given), -3.0F, 3.0F);
    if (--frames_left <= 0) {
      const float urge = wanted + owed / 4 + random.between(-0.1F, 0.1F);
      const int next = urge > 0.5F ? 1 : (urge < -0.5F ? -1 : 0);
      frames_left = next == key ? 1 : 3 + static_cast<int>(random.below(7));
      key = next;
    }
    return key;
  }
};

/// As client/web/src/input/assists.ts.
float ease_steering(float now, int key) {
  const auto wanted = static_cast<float>(key);
  const bool returns = now * (wanted - now) < 0;
  return returns ? now - std::copysign(std::min(std::abs(now), 7 * frame_s), now)
                 : now + std::clamp(wanted - now, -3.2F * frame_s, 3.2F * frame_s);
}

float steering_limit(const World& world) {
  const CarState& car = world.state.cars[0];
  const CarSpec& spec = world.model_of(car).spec();
  const float speed_squared = std::max(dot(car.body.velocity_mps, car.body.velocity_mps), 1.0F);
  return std::min((spec.chassis.wheelbase_m * 17 / speed_squared + 0.045F) / spec.steering.lock_rad,
                  1.0F);
}

}  // namespace

DrivenLap TestLap::driven() const {
  DrivenLap lap{.stations_m = stations_m, .first_tick = first_tick};
  for (const Input& input : inputs) {
    lap.inputs.add(input);
  }
  return lap;
}

TestTrack::TestTrack(const std::string& track, const std::string& car)
    : scene_(must(resolve_scene({.track = track, .car = car}))),
      plan_(plan_driving(*scene_.track, *scene_.models[0])) {}

TestLap TestTrack::drive(const std::function<Input(const World&)>& decide) const {
  World world = must(start_run(scene_, 0));
  const CarState& car = world.state.cars[0];
  LapTimer timer(world.track(), car);
  Frame frame = empty_frame(world);
  TestLap lap;
  while (timer.laps() == 0 && world.state.tick < Tick{300} * ticks_per_second) {
    if (world.state.tick % ticks_per_decision == 0) {
      frame.inputs[0] = decide(world);
    }
    step(world, frame);
    lap.inputs.push_back(frame.inputs[0]);
    lap.stations_m.push_back(car.place.station_m);
    timer.observe(world.track(), car, world.state.tick);
    lap.first_tick += timer.lap_start_us() ? 0 : 1;
  }
  return lap;
}

TestLap TestTrack::built_in_lap(std::uint64_t seed, Skill skill) const {
  Driver driver(plan_, 0, seed, skill);
  return drive([&](const World& world) { return driver.drive(world); });
}

TestLap TestTrack::keyboard_lap(std::uint64_t seed) const {
  Driver driver(plan_, 0, seed, Skill::novice);
  Random random(seed);
  Finger steering_hand;
  Finger pedal_hand;
  float steer = 0;
  return drive([&](const World& world) {
    const Input wanted = driver.drive(world);
    const float limit = steering_limit(world);
    const float wanted_steer = static_cast<float>(wanted.steer) / full_steer / limit;
    steer = ease_steering(steer, steering_hand.follow(wanted_steer, steer, random));
    const auto pedal = static_cast<float>(
        pedal_hand.follow(static_cast<float>(wanted.throttle - wanted.brake) / full_pedal,
                          static_cast<float>(pedal_hand.key), random));
    return quantise_input(pedal, -pedal, steer * limit);
  });
}

TestLap TestTrack::pursuit_lap(int number) const {
  const auto level = [number](int stride, int levels) {
    return static_cast<float>(number / stride % levels);
  };
  const float cornering_mps2 = 5 + level(1, 5);
  const float look_ahead_s = 0.3F + 0.1F * level(5, 4);
  const float offset_m = 2 * level(20, 3) - 2;
  return drive([&](const World& world) {
    const CarState& car = world.state.cars[0];
    const auto seen_m = [&](float ahead_m) {
      const CrossSection ahead = section_at(world.track(), car.place.station_m + ahead_m);
      return to_local(axes_of(car.body.orientation),
                      displacement(car.body.position_m, place_on(ahead, offset_m)));
    };
    const auto curvature_to = [](Vec3 aim_m) { return 2 * aim_m.y / dot(aim_m, aim_m); };
    const float speed_mps = length(car.body.velocity_mps);
    const float sharpest = std::max({std::abs(curvature_to(seen_m(10 + speed_mps))),
                                     std::abs(curvature_to(seen_m(10 + 3 * speed_mps))), 0.004F});
    const float pedal = (std::sqrt(cornering_mps2 / sharpest) - speed_mps) / 4;
    const CarSpec& spec = world.model_of(car).spec();
    return quantise_input(pedal, -pedal,
                          curvature_to(seen_m(5 + look_ahead_s * speed_mps)) *
                              spec.chassis.wheelbase_m / spec.steering.lock_rad);
  });
}

TestLap altered(TestLap lap, const std::function<void(int tick, Input& input)>& change) {
  for (int tick = 0; tick < std::ssize(lap.inputs); ++tick) {
    change(tick - lap.first_tick, lap.inputs[tick]);
  }
  return lap;
}

}  // namespace chicane::test
