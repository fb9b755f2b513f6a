#include "shared/bots/driver/form.hpp"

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

}  // namespace

Form judge_form(const World& world, const DrivingPlan& plan, const Talent& talent,
                const CarState& car) {
  const WorldSettings& settings = world.scene.settings;
  const CarSpec& spec = world.model_of(car).spec();
  const bool damage_counts = world.impairs(car);
  const float loss = damage_counts ? wing_loss(car.damage) : 0;
  float tyre_grip = 1;
  for (std::uint32_t wheel = 0; wheel < 4; ++wheel) {
    tyre_grip = min(tyre_grip, wheel_grip(car, spec, wheel, damage_counts));
  }
  const float load = world.mass_kg(car) / spec.chassis.mass_kg;
  const float world_grip = min(settings.grip, most_felt_grip);
  const float daring = talent.is_ace ? saturate(2 * world_grip - 1) : 0;
  const bool misses_abs = spec.assists.abs_slip > 0 && !settings.abs_allowed;
  return {.handling = (loss < 0.5F ? plan.whole : plan.wingless).laden(world.mass_kg(car)),
          .wing_loss = lerp(loss, 1.0F, 1 - 1 / load),
          .tyre_grip = tyre_grip,
          .world_grip = world_grip,
          .planned_grip = min(world_grip, 1) / lerp(1.0F, load, ballast_cost) *
                          lerp(1.0F, unassisted_grip, misses_abs ? daring : 0),
          .pace = sqrt(tyre_grip) * talent.pace,
          .daring = daring,
          .has_abs = settings.abs_allowed && spec.assists.abs_slip > 0,
          .has_tcs = settings.tcs_allowed && spec.assists.tcs_slip > 0};
}

}  // namespace chicane
