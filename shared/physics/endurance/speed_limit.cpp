#include "shared/physics/endurance/speed_limit.hpp"

#include <algorithm>

#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/track/point_mass.hpp"

namespace chicane {
namespace {

/// The throttle closes over this much speed, just below the limit.
constexpr float throttle_band_mps = 0.4F;
/// The braking for each m/s above the limit, and the most of it, which locks no wheel.
constexpr float braking_per_s = 8;
constexpr float hardest_braking_mps2 = 7.5F;

std::uint8_t pedal_level(float share) {
  return static_cast<std::uint8_t>(saturate(share) * full_pedal);
}

PointMass as_point_mass(const CarModel& model) {
  // Both are low, since a limit errs safely if the car is taken for slower than it is.
  constexpr float friction = 1;
  constexpr float power_share = 0.85F;

  const CarSpec& spec = model.spec();
  const float air_per_m3 = air_density_kgpm3 / 2 / spec.chassis.mass_kg;
  const float lift_area_m2 = max(spec.front.lift_area_m2 + spec.rear.lift_area_m2, 0);
  return {.grip_mps2 = friction * gravity_mps2,
          .power_w_per_kg = power_share * peak_power_w(spec.engine) / spec.chassis.mass_kg,
          .aero_grip_per_m = friction * air_per_m3 * lift_area_m2,
          .drag_per_m = air_per_m3 * spec.aero.drag_area_m2};
}

float lap_time_s(const Track& track, const PointMass& car, float limit_mps) {
  std::vector<PathStep> lap;
  for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
    const TrackSegment& segment = track.segment(index);
    lap.push_back({segment.length_m, cross(segment.forward, segment.next_forward),
                   segment.road_grip, limit_mps});
  }
  return least_time_s(lap, car);
}

}  // namespace

float safety_car_limit_mps(const Endurance& endurance) {
  return static_cast<float>(endurance.safety_car_kph) * mps_per_kph;
}

std::optional<float> speed_limit_mps(const World& world, const CarState& car) {
  const std::optional<PitLane>& lane = world.track().pit_lane();
  const bool in_lane = lane && world.condition_of(car).pit_phase != PitPhase::on_track;
  if (world.endurance() == nullptr || !safety_car_limits(world.state)) {
    return in_lane ? std::optional(lane->limit_mps) : std::nullopt;
  }
  const float road_mps = safety_car_limit_mps(*world.endurance());
  return in_lane ? min(lane->limit_mps, pit_share_of_road_speed * road_mps) : road_mps;
}

float braking_grip(const World& world, const CarState& car) {
  constexpr float least_grip = 0.05F;
  return clamp(world.scene.settings.grip * std::ranges::min(world.condition_of(car).grip),
               least_grip, 1.0F);
}

Input held_to(const World& world, const CarState& car, Input input, float limit_mps) {
  const float excess_mps = length(car.body.velocity_mps) - limit_mps;
  if (excess_mps < -throttle_band_mps) {
    return input;
  }
  const CarModel& model = world.model_of(car);
  const float braking_mps2 =
      min(braking_per_s * excess_mps, hardest_braking_mps2 * braking_grip(world, car));
  const float torque_nm = braking_mps2 * world.mass_kg(car) * model.drive().radius_m;
  input.throttle = std::min(input.throttle, pedal_level(-excess_mps / throttle_band_mps));
  input.brake =
      std::max(input.brake, pedal_level(torque_nm / max(model.spec().brakes.torque_nm, 1)));
  return input.with(Button::boost, false);
}

std::uint32_t choose_safety_car_kph(const Track& track,
                                    std::span<const std::shared_ptr<const CarModel>> models) {
  constexpr float slower_by = 1.4F;  // As in Formula 1 (Heilmeier and others, 2020).
  constexpr std::uint32_t step_kph = 10;

  const FloatEnvironment environment;
  std::uint32_t limit_kph = max_safety_car_kph;
  for (const std::shared_ptr<const CarModel>& model : models) {
    const PointMass car = as_point_mass(*model);
    const float wanted_s = slower_by * lap_time_s(track, car, max_speed_mps);
    while (limit_kph > min_safety_car_kph &&
           lap_time_s(track, car, static_cast<float>(limit_kph) * mps_per_kph) < wanted_s) {
      limit_kph -= step_kph;
    }
  }
  return limit_kph;
}

}  // namespace chicane
