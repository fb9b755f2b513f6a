#include "shared/bots/driver/situation.hpp"

#include <algorithm>

#include "shared/physics/track/ground.hpp"

namespace chicane {
namespace {

/// The mean of what is under the two sides of the car.
float ground_grip(const Track& track, const CarState& car, const Vec3& left, float half_width_m) {
  const TrackSegment& segment = track.segment(car.place.segment);
  const float left_m = segment.left_road_m + min(segment.left_road_change_m, 0);
  const float right_m = segment.right_road_m + min(segment.right_road_change_m, 0);
  if (min(left_m - car.place.offset_m, right_m + car.place.offset_m) > half_width_m) {
    return segment.road_grip;
  }
  const Vec3 side_m = left * half_width_m;
  const auto grip = [&](const Vec3& aside_m) {
    return ground_at(track, car.place.segment, displaced(car.body.position_m, aside_m)).grip;
  };
  return (grip(side_m) + grip(-side_m)) / 2;
}

}  // namespace

bool is_on_pit_asphalt(const World& world, const CarState& car) {
  const std::optional<PitLane>& lane = world.track().pit_lane();
  if (!lane || !car.is(CarFlag::off_track) || lane->side * car.place.offset_m < 0) {
    return false;
  }
  const float station_m = pit_station_m(world.track(), car.place.station_m);
  return station_m > lane->entry_m && station_m < lane->exit_m;
}

float Situation::spare_grip(float lane) const {
  float use = 0;
  for (const float ahead_s : glances_s) {
    const Waypoint point = plan.at(car.place.station_m + speed_mps * ahead_s, lane);
    use = max(use, form.handling.effort(point.road, min(speed_mps, limit_mps(point))).use());
  }
  return 1 - use / (form.tyre_grip * form.world_grip);
}

bool Situation::can_move_to(float lane) const {
  constexpr float least_spare_grip = 0.4F;
  const auto needs_no_braking = [&](float ahead_s) {
    return limit_mps(plan.at(car.place.station_m + speed_mps * ahead_s, lane)) > speed_mps;
  };
  return std::ranges::all_of(glances_s, needs_no_braking) && spare_grip(lane) > least_spare_grip;
}

Situation assess(const World& world, const DrivingPlan& plan, const Talent& talent,
                 const Form& form, const CarState& car, float elapsed_s) {
  const CarModel& model = world.model_of(car);
  const Axes<float> axes = axes_of(car.body.orientation);
  return {.world = world,
          .plan = plan,
          .talent = talent,
          .form = form,
          .car = car,
          .model = model,
          .elapsed_s = elapsed_s,
          .nose = normalised(Vec2{axes.forward.x, axes.forward.y}),
          .velocity_mps = to_local(axes, car.body.velocity_mps),
          .speed_mps = length(car.body.velocity_mps),
          .ground_grip = ground_grip(world.track(), car, axes.left, model.hull().high_m.y)};
}

}  // namespace chicane
