// What the parts of the driver all need to know at one decision.
#pragma once

#include <array>

#include "shared/bots/driver/form.hpp"
#include "shared/bots/driver/speed_profile.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {

/// The times ahead at which a move across the road is checked.
inline constexpr std::array<float, 3> glances_s{0, 0.7F, 1.4F};

/// Faster than any car.
inline constexpr float no_limit_mps = 1000;

/// Whether a car is off the track where the pit lane, its entry or its exit has paved it.
bool is_on_pit_asphalt(const World& world, const CarState& car);

struct Situation {
  const World& world;
  const DrivingPlan& plan;
  const Talent& talent;
  const Form& form;
  const CarState& car;
  const CarModel& model;
  float elapsed_s;    // Since the last decision.
  Vec2 nose;          // Seen from above.
  Vec3 velocity_mps;  // Along the car's own axes.
  float speed_mps;
  float ground_grip;

  const CarSpec& spec() const { return model.spec(); }
  const CrossSection& section() const { return plan.section_near(car.place.station_m); }

  bool is_in_box() const { return world.condition_of(car).pit_phase == PitPhase::in_box; }
  bool is_off_road() const { return car.is(CarFlag::off_track) && !is_on_pit_asphalt(world, car); }

  /// The grip that the tyres really have, where the plan counts on that of `road`.
  float grip_on(const Road& road) const {
    return min(road.grip, ground_grip) * form.tyre_grip * form.world_grip;
  }

  /// The waypoint that the car will reach after this long in a lane, at its present speed.
  [[gnu::always_inline]] Waypoint ahead(float time_s, float lane) const {
    // Inside the tightest corners, stations pass this many times as fast as the road does.
    constexpr float most_haste = 5;
    const float station_m = car.place.station_m;
    const float stretch = max(plan.at(station_m, lane).stretch, 1 / most_haste);
    return plan.at(station_m + speed_mps * time_s / stretch, lane);
  }

  /// The share of its grip that the car has for changing lanes, for as long as that takes.
  float spare_grip(float lane) const;

  /// Whether the car can change to this lane with grip to spare, and before it has to brake.
  bool can_move_to(float lane) const;

  /// The plan's speed limit, for this driver and the car as it is now.
  [[gnu::always_inline]] float limit_mps(const Waypoint& point) const {
    return lerp(point.limit_mps, point.wingless_limit_mps, form.wing_loss) * form.pace *
           speed_share(point, lerp(form.planned_grip, form.planned_grip_aside, point.aside));
  }
};

/// `none` on a track without a lane.
inline PitZone pit_zone_of(const World& world, const CarState& car) {
  return world.track().pit_lane() ? pit_zone_at(world.track(), car.place) : PitZone::none;
}

/// Past the wall, and not yet on the road.
inline bool is_in_pit_exit(const World& world, const CarState& car) {
  return is_on_pit_asphalt(world, car) &&
         pit_station_m(world.track(), car.place.station_m) > world.track().pit_lane()->wall_to_m;
}

/// Whether a car has left the race for the pit lane, and is not yet on its way back.
inline bool is_behind_pit_wall(const World& world, const CarState& car) {
  const PitZone zone = pit_zone_of(world, car);
  return zone == PitZone::entry || zone == PitZone::lane;
}

Situation assess(const World& world, const DrivingPlan& plan, const Talent& talent,
                 const Form& form, const CarState& car, float elapsed_s);

/// Where the driver has chosen to go, among the other cars.
struct Course {
  float lane = 0;
  float next_lane = 0;    // Where the lane is moving to.
  float nudge_m = 0;      // To the left of the lane.
  float drift_mps = 0;    // How fast the course is leaving the lane, to the left.
  float swerve_mps2 = 0;  // How fast that is changing.
  float most_mps = 0;     // The speed that traffic allows.
};

}  // namespace chicane
