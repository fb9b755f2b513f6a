#include "shared/tools/lab/walled_corner.hpp"

#include <algorithm>
#include <span>

namespace chicane::lab {
namespace {

constexpr float corner_entry_m = 400;
constexpr float corner_run_out_m = 150;
constexpr float longest_run_s = 25;
constexpr float stranded_mps = 10;

/// Along straight lines between evenly spaced values, and level beyond them.
float value_at(std::span<const float> values, float from_m, float to_m, float station_m) {
  const float place =
      saturate((station_m - from_m) / (to_m - from_m)) * static_cast<float>(values.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(place), values.size() - 2);
  return lerp(values[before], values[before + 1], place - static_cast<float>(before));
}

TrackRef road_of(const WalledCorner& corner) {
  return uniform_stadium({.straight_m = corner_entry_m, .radius_m = corner.radius_m},
                         {.surface = corner.surface, .half_width_m = 5});
}

}  // namespace

CornerDriver::CornerDriver(const WalledCorner& corner, DamageMode damage)
    : start_(road_of(corner), builtin_car(corner.car),
             {.station_m = corner_entry_m - corner.run_up_m,
              .offset_m = -3.6F,
              .speed_mps = corner.arrival_mps},
             {.damage = damage}),
      exit_m_(corner_entry_m + pi * corner.radius_m) {}

CornerRun CornerDriver::drive(const CornerPlan& plan) const {
  Rig rig = start_;
  const CarState& car = rig.car();
  const float finish_m = exit_m_ + corner_run_out_m;
  CornerRun run;
  while (car.place.station_m < finish_m && rig.time_s() < longest_run_s) {
    const float pedal = effort(plan, rig);
    rig.step(pedals(pedal, -pedal, steering(plan, rig)));
    if (car.is(CarFlag::hit_barrier)) {
      run.touched = true;
      run.knocked_mps += length(rig.acceleration_mps2()) * tick_s;
    }
    run.left_road = run.left_road || car.is(CarFlag::off_track);
  }
  run.final_mps = rig.speed_mps();
  // This also times a finish within its tick.
  const float lacking_m = finish_m - car.place.station_m;
  run.time_s = rig.time_s() + lacking_m / (lacking_m > 0 ? stranded_mps : run.final_mps);
  return run;
}

/// Throttle above 0, and brake below it.
float CornerDriver::effort(const CornerPlan& plan, const Rig& rig) const {
  const float station_m = rig.car().place.station_m;
  const float braked_m = station_m - (corner_entry_m - plan.braking_m);
  const float turn_in_m = corner_entry_m - 10;
  if (braked_m < 0 || station_m > exit_m_) {
    return 1;
  }
  if (station_m < turn_in_m) {
    return -braked_m / 2;  // Over 2 m, so that the time does not jump from tick to tick.
  }
  return 0.4F * (value_at(plan.speeds_mps, turn_in_m, exit_m_, station_m) - rig.speed_mps());
}

float CornerDriver::steering(const CornerPlan& plan, const Rig& rig) const {
  // Half as far as the rig's own driver looks, who would round off the plan's line.
  const float ahead_m = 3 + 0.3F * rig.speed_mps();
  return rig.steer_at(ahead_m, value_at(plan.offsets_m, corner_entry_m - 30, exit_m_ + 30,
                                        rig.car().place.station_m + ahead_m));
}

}  // namespace chicane::lab
