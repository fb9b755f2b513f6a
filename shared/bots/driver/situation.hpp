// What the parts of the driver all need to know at one decision.
#pragma once

#include <array>

#include "shared/bots/driver/plan.hpp"
#include "shared/bots/driver/skill.hpp"
#include "shared/physics/track/ribbon.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

/// The times ahead at which a move across the road is checked.
inline constexpr std::array<float, 3> glances_s{0, 0.7F, 1.4F};

struct Situation {
  const World& world;
  const DrivingPlan& plan;
  const Talent& talent;
  const CarState& car;
  const CarModel& model;
  Handling handling;  // As damage and ballast have left it.
  float elapsed_s;    // Since the last decision.
  CrossSection section;
  Vec2 nose;          // Seen from above.
  Vec3 velocity_mps;  // Along the car's own axes.
  float speed_mps;
  float wing_loss;  // From 0 for all of the downforce for each kilogram, to 1 for none.
  float tyre_grip;  // What temperature and damage leave of it.
  float ground_grip;
  float world_grip;  // Multiplies the grip of every surface.
  float load;        // The car's mass, over what the plan took it to be.

  const CarSpec& spec() const { return model.spec(); }
  bool has_abs() const { return world.scene.settings.abs_allowed && spec().assists.abs_slip > 0; }
  bool has_tcs() const { return world.scene.settings.tcs_allowed && spec().assists.tcs_slip > 0; }

  /// How much an ace leans on what it found in practice: from 1 on a dry road, to 0 with half of
  /// the grip. It is 0 for any other driver.
  float daring() const { return talent.is_ace ? saturate(2 * world_grip - 1) : 0; }

  /// The grip that the tyres really have, where the plan counts on that of `road`.
  float grip_on(const Road& road) const {
    return min(road.grip, ground_grip) * tyre_grip * world_grip;
  }

  /// The waypoint that the car will reach after this long in a lane, at its present speed.
  Waypoint ahead(float time_s, float lane) const;

  /// The share of its grip that the car has for changing lanes, for as long as that takes.
  float spare_grip(float lane) const;

  /// Whether the car can change to this lane with grip to spare, and before it has to brake.
  bool can_move_to(float lane) const;

  /// The share of the plan's grip that the driver counts on. More than all of it goes unused.
  float planned_grip() const;

  /// The plan's speed limit, for this driver and the car as it is now.
  float limit_mps(const Waypoint& point) const;
};

Situation assess(const World& world, const DrivingPlan& plan, const Talent& talent,
                 const CarState& car, float elapsed_s);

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
