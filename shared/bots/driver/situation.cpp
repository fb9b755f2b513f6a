#include "shared/bots/driver/situation.hpp"

#include <algorithm>

#include "shared/bots/driver/speed_profile.hpp"
#include "shared/physics/track/ground.hpp"

namespace chicane {
namespace {

/// A dent of this depth is taken to spoil the air as a lost wing does.
constexpr float ruinous_dent_m = 0.5F;
/// The share of grip that is kept in hand for a wheel that such a dent has bent.
constexpr float bent_wheel_loss = 0.3F;
constexpr float lost_wheel_grip = 0.25F;
/// An ace practises with its car's ABS. Where that is banned, it keeps as much in hand as a pro.
constexpr float unassisted_grip = 0.87F;
/// Tyres grip less for each kilogram as their load grows. This allows for it, and for the brakes.
constexpr float ballast_cost = 0.3F;
/// With more grip than this, the model expects quicker answers to the steering than a car gives.
constexpr float most_felt_grip = 1.4F;

float wing_loss(const Damage& damage) {
  const bool lost = damage.has_lost(Part::front_wing) || damage.has_lost(Part::rear_wing);
  return lost ? 1 : saturate(max(damage.front_m, damage.rear_m) / ruinous_dent_m);
}

float wheel_grip(const CarState& car, const CarSpec& spec, std::uint32_t wheel,
                 bool damage_counts) {
  const TyreHeat<float>& heat = (wheel < 2 ? spec.front : spec.rear).tyre.heat;
  float grip = 1;
  if (heat.grip_loss > 0) {
    const float off = square((car.wheels.temperature_c[wheel] - heat.best_c) / heat.window_c);
    grip -= heat.grip_loss * off / (1 + off);
  }
  if (!damage_counts) {
    return grip;
  }
  if (car.damage.has_lost(static_cast<Part>(wheel))) {
    return lost_wheel_grip;
  }
  return grip * (1 - bent_wheel_loss * saturate(car.damage.corner_m[wheel] / ruinous_dent_m));
}

/// The mean of what is under the two sides of the car.
float ground_grip(const Track& track, const CarState& car, const Vec3& side_m) {
  const auto grip = [&](const Vec3& aside_m) {
    return ground_at(track, car.place.segment, displaced(car.body.position_m, aside_m)).grip;
  };
  return (grip(side_m) + grip(-side_m)) / 2;
}

}  // namespace

Waypoint Situation::ahead(float time_s, float lane) const {
  // Inside the tightest corners, stations pass this many times as fast as the road does.
  constexpr float most_haste = 5;
  const float station_m = car.place.station_m;
  const float stretch = max(plan.at(station_m, lane).stretch, 1 / most_haste);
  return plan.at(station_m + speed_mps * time_s / stretch, lane);
}

float Situation::planned_grip() const {
  const bool misses_abs = spec().assists.abs_slip > 0 && !has_abs();
  return min(world_grip, 1) / lerp(1.0F, load, ballast_cost) *
         lerp(1.0F, unassisted_grip, misses_abs ? daring() : 0);
}

float Situation::limit_mps(const Waypoint& point) const {
  return lerp(point.limit_mps, point.wingless_limit_mps, wing_loss) * sqrt(tyre_grip) *
         talent.pace * speed_share(point, planned_grip());
}

float Situation::spare_grip(float lane) const {
  float use = 0;
  for (const float ahead_s : glances_s) {
    const Waypoint point = plan.at(car.place.station_m + speed_mps * ahead_s, lane);
    use = max(use, handling.effort(point.road, min(speed_mps, limit_mps(point)), 0).use());
  }
  return 1 - use / (tyre_grip * world_grip);
}

bool Situation::can_move_to(float lane) const {
  constexpr float least_spare_grip = 0.4F;
  const auto needs_no_braking = [&](float ahead_s) {
    return limit_mps(plan.at(car.place.station_m + speed_mps * ahead_s, lane)) > speed_mps;
  };
  return std::ranges::all_of(glances_s, needs_no_braking) && spare_grip(lane) > least_spare_grip;
}

Situation assess(const World& world, const DrivingPlan& plan, const Talent& talent,
                 const CarState& car, float elapsed_s) {
  const CarModel& model = world.model_of(car);
  const Axes<float> axes = axes_of(car.body.orientation);
  const bool damage_counts = world.scene.settings.damage == DamageMode::full;
  const float loss = damage_counts ? wing_loss(car.damage) : 0;
  float tyre_grip = 1;
  for (std::uint32_t wheel = 0; wheel < 4; ++wheel) {
    tyre_grip = min(tyre_grip, wheel_grip(car, model.spec(), wheel, damage_counts));
  }
  const float load = world.mass_kg(car) / model.spec().chassis.mass_kg;
  return {.world = world,
          .plan = plan,
          .talent = talent,
          .car = car,
          .model = model,
          .handling = (loss < 0.5F ? plan.whole : plan.wingless).laden(world.mass_kg(car)),
          .elapsed_s = elapsed_s,
          .section = section_at(world.track(), car.place.station_m),
          .nose = normalised(Vec2{axes.forward.x, axes.forward.y}),
          .velocity_mps = to_local(axes, car.body.velocity_mps),
          .speed_mps = length(car.body.velocity_mps),
          .wing_loss = lerp(loss, 1.0F, 1 - 1 / load),
          .tyre_grip = tyre_grip,
          .ground_grip = ground_grip(world.track(), car, axes.left * model.hull().high_m.y),
          .world_grip = min(world.scene.settings.grip, most_felt_grip),
          .load = load};
}

}  // namespace chicane
