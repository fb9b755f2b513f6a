#include "shared/bots/driver/form.hpp"

#include <algorithm>

#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/endurance/water.hpp"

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
/// A plan's speeds stretch no further than this for a soft compound.
constexpr float most_compound_grip = 1.1F;
/// A driver expects this share of the water that lies beside a drying line.
constexpr float wet_edge_share = 0.25F;

float heat_grip(const CarState& car, const CarSpec& spec, std::uint32_t wheel) {
  const TyreHeat<float>& heat = (wheel < 2 ? spec.front : spec.rear).tyre.heat;
  if (heat.grip_loss == 0) {
    return 1;
  }
  const float off = square((car.wheels.temperature_c[wheel] - heat.best_c) / heat.window_c);
  return 1 - heat.grip_loss * off / (1 + off);
}

/// Of the most worn tyre, on a road of this wetness.
float compound_grip(const World& world, const CarCondition& condition, float wetness) {
  const Endurance* endurance = world.endurance();
  if (endurance == nullptr || !endurance->has_compounds()) {
    return std::ranges::min(condition.grip);
  }
  return min(grip_of(*endurance, condition.compound, std::ranges::max(condition.wear), wetness),
             most_compound_grip);
}

}  // namespace

Form judge_form(const World& world, const DrivingPlan& plan, const Talent& talent,
                const CarState& car, float known_wetness) {
  const WorldSettings& settings = world.scene.settings;
  const CarSpec& spec = world.model_of(car).spec();
  const CarCondition& condition = world.condition_of(car);
  const bool is_impaired = world.impairs(car);
  const float loss = is_impaired ? wing_loss(car.damage) : 0;
  float tyre_grip = 1;
  for (std::uint32_t wheel = 0; wheel < 4; ++wheel) {
    tyre_grip = min(tyre_grip, heat_grip(car, spec, wheel) *
                                   (is_impaired ? damaged_grip(car.damage, wheel) : 1));
  }
  const float load = world.mass_kg(car) / spec.chassis.mass_kg;
  const float world_grip = min(settings.grip, most_felt_grip) * std::ranges::min(condition.grip);
  const float daring = talent.is_ace ? saturate(2 * world_grip - 1) : 0;
  const bool misses_abs = spec.assists.abs_slip > 0 && !settings.abs_allowed;
  const float counted_grip = min(settings.grip, 1) / lerp(1.0F, load, ballast_cost) *
                             lerp(1.0F, unassisted_grip, misses_abs ? daring : 0);
  const float met = max(condition.wetness, known_wetness);
  const float verge = max(verge_wetness(world), met);
  return {.handling = (loss < 0.5F ? plan.whole : plan.wingless).laden(world.mass_kg(car)),
          .wing_loss = lerp(loss, 1.0F, 1 - 1 / load),
          .tyre_grip = tyre_grip,
          .world_grip = world_grip,
          .wetness = met,
          .planned_grip = counted_grip * compound_grip(world, condition, line_wetness(met, verge)),
          .planned_grip_aside = counted_grip * compound_grip(world, condition, verge),
          .pace = sqrt(tyre_grip) * talent.pace,
          .daring = daring,
          .has_abs = settings.abs_allowed && spec.assists.abs_slip > 0,
          .has_tcs = settings.tcs_allowed && spec.assists.tcs_slip > 0};
}

float line_wetness(float met_wetness, float verge_wetness) {
  return lerp(met_wetness, verge_wetness, wet_edge_share);
}

float wing_loss(const Damage& damage) {
  const bool lost = damage.has_lost(Part::front_wing) || damage.has_lost(Part::rear_wing);
  return lost ? 1 : saturate(max(damage.front_m, damage.rear_m) / ruinous_dent_m);
}

float damaged_grip(const Damage& damage, std::uint32_t wheel) {
  return damage.has_lost(static_cast<Part>(wheel))
             ? lost_wheel_grip
             : 1 - bent_wheel_loss * saturate(damage.corner_m[wheel] / ruinous_dent_m);
}

}  // namespace chicane
