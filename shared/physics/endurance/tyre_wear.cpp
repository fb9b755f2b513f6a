#include "shared/physics/endurance/tyre_wear.hpp"

#include "shared/physics/endurance/water.hpp"

namespace chicane {
namespace {

/// The work that wears out a cool medium, over its load at rest. So a tyre's size suits its car.
constexpr float tread_life_m = 15'000;

/// A worn-out tyre has lost both these shares of its grip: one evenly, and one beyond the cliff.
constexpr float even_loss = 0.03F;
constexpr float cliff_loss = 0.2F;

/// Sliding this fast heats the tread's surface enough to double the wear.
constexpr float scorching_mps = 10;
constexpr float most_heat_factor = 4;

/// Water cools a tyre. From this wetness on, it leaves this share of the wear.
constexpr float cooling_wetness = 0.5F;
constexpr float cooled_wear = 0.25F;

/// What heat multiplies the wear by. A tyre with a temperature also wears twice as fast at the
/// upper edge of its window as at its best.
float heat_factor(const CarModel& model, const CarState& car, std::size_t wheel,
                  float sliding_mps) {
  const TyreHeat<Quad>& heat = model.tyres().heat;
  float factor = 1 + sliding_mps * (1 / scorching_mps);
  if (model.spec().tyre_model == TyreModel::magic_formula && heat.grip_loss[wheel] > 0) {
    const float over_k = max(car.wheels.temperature_c[wheel] - heat.best_c[wheel], 0);
    factor += square(over_k / heat.window_c[wheel]);
  }
  return min(factor, most_heat_factor);
}

}  // namespace

float grip_of(const Endurance& endurance, Compound compound, float wear, float wetness) {
  const CompoundSpec& spec = endurance.spec_of(compound);
  const float over_cliff = max(wear - cliff_wear, 0) * (1 / (1 - cliff_wear));
  return lerp(spec.dry_grip, spec.wet_grip, wetness) *
         (1 - even_loss * wear - cliff_loss * square(over_cliff));
}

float wear_pace(const Endurance& endurance, Compound compound, float wetness) {
  return endurance.spec_of(compound).wear *
         lerp(1.0F, cooled_wear, saturate(wetness * (1 / cooling_wetness)));
}

Compound usual_compound(const Endurance& endurance, float wetness) {
  if (!endurance.has_compounds()) {
    return Compound::none;
  }
  const bool is_wet = grip_of(endurance, Compound::wet, 0, wetness) >
                      grip_of(endurance, Compound::medium, 0, wetness);
  return is_wet ? Compound::wet : Compound::medium;
}

void fit_tyres(World& world, CarState& car, Compound compound) {
  const Endurance* endurance = world.endurance();
  if (compound == Compound::none || endurance == nullptr || !endurance->has_compounds()) {
    return;
  }
  CarCondition& condition = world.state.conditions[world.seat_of(car)];
  condition.compound = compound;
  condition.wear = {};
  const CarModel& model = world.model_of(car);
  if (model.spec().tyre_model == TyreModel::magic_formula) {
    car.wheels.temperature_c = model.tyres().heat.start_c;
  }
  update_grip(world, car);
}

void wear_tyres(World& world, const CarState& car, float dt_s) {
  // The carcass divides by no less than this to get its slip.
  constexpr float crawl_mps = 1;

  const Endurance& endurance = *world.endurance();
  const CarModel& model = world.model_of(car);
  CarCondition& condition = world.state.conditions[world.seat_of(car)];
  const Wheels<Quad>& wheels = car.wheels;
  const float speed_mps = length(car.body.velocity_mps);
  const float wear_s_per_m = endurance.wear_rate * dt_s * (1 / tread_life_m) *
                             wear_pace(endurance, condition.compound, condition.wetness);
  for (std::size_t i = 0; i < 4; ++i) {
    // A parked tyre has slip too, as a spring has, but it slides nowhere.
    const float rim_mps = abs(wheels.spin_radps[i]) * model.tyres().radius_m[i];
    const Vec2 sliding_mps =
        Vec2{wheels.slip.x[i], wheels.slip.y[i]} * max(speed_mps, min(rim_mps, crawl_mps));
    const float work_w =
        abs(wheels.load_n[i] * dot(Vec2{wheels.friction.x[i], wheels.friction.y[i]}, sliding_mps));
    const float worn = work_w / model.suspension().rest_load_n[i] * wear_s_per_m *
                       heat_factor(model, car, i, length(sliding_mps));
    condition.wear[i] = min(condition.wear[i] + flush_tiny(worn), 1);
  }
}

void update_grip(World& world, const CarState& car) {
  CarCondition& condition = world.state.conditions[world.seat_of(car)];
  const std::array<float, 2> wetness = wetness_under(world, car);
  condition.wetness = (wetness[0] + wetness[1]) / 2;
  for (std::size_t i = 0; i < 4; ++i) {
    condition.grip[i] =
        grip_of(*world.endurance(), condition.compound, condition.wear[i], wetness[i % 2]);
  }
}

}  // namespace chicane
