#include "shared/physics/endurance/fuel.hpp"

#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

/// The usual tank lasts this long at peak power, unless it would then hold more than this share of
/// the car's mass. That gives the `formula` car about the 110 kg of Formula 1.
constexpr float usual_tank_s = 3000;
constexpr float usual_tank_share = 0.15F;

/// A lap's mean drive force, over the force of peak power at the top of the top gear.
constexpr float usual_force_share = 1.15F;

/// An engine without fuel stands still within about a second.
constexpr float stall_radps2 = 1000;

float usual_work_j_per_m(const CarModel& model) {
  const CarSpec& spec = model.spec();
  const float top_mps = spec.engine.limit_rpm * radps_per_rpm * model.drive().radius_m /
                        (spec.gearbox.ratios.back() * spec.gearbox.final_drive);
  return usual_force_share * peak_power_w(spec.engine) / top_mps;
}

/// What the fuel gives: the engine's torque and its own friction, but not the electric boost.
float combustion_w(const CarSpec& spec, const CarState& car, float net_nm) {
  const EngineSpec& engine = spec.engine;
  const float speed_radps = car.engine_radps;
  const float friction_nm = engine.braking_nm * speed_radps / (engine.limit_rpm * radps_per_rpm);
  const float power_w = max((net_nm + friction_nm) * speed_radps, 0);
  if (!car.is(CarFlag::boosting)) {
    return power_w;
  }
  // The throttle opens both alike.
  const float open_nm = max(engine_torque_nm(engine, speed_radps) + friction_nm, 1);
  const float boost_nm = spec.boost.power_w / max(speed_radps, engine.launch_rpm * radps_per_rpm);
  return power_w * open_nm / (open_nm + boost_nm);
}

float fuel_rate_of(const World& world) {
  return world.endurance() != nullptr ? world.endurance()->fuel_rate : 0;
}

}  // namespace

float peak_power_w(const EngineSpec& engine) {
  const auto power_w = [&](float rpm) {
    const float speed_radps = min(rpm, engine.limit_rpm) * radps_per_rpm;
    return engine_torque_nm(engine, speed_radps) * speed_radps;
  };
  float peak_w = power_w(engine.limit_rpm);
  for (const float rpm : engine.curve_rpm) {
    peak_w = max(peak_w, power_w(rpm));
  }
  return peak_w;
}

float usual_tank_kg(const CarSpec& spec) {
  const FloatEnvironment environment;
  if (spec.tank_kg > 0) {
    return spec.tank_kg;
  }
  const float tank_kg = min(peak_power_w(spec.engine) * usual_tank_s / fuel_work_j_per_kg,
                            usual_tank_share * spec.chassis.mass_kg);
  return max(tank_kg - centred_fraction(tank_kg), 1);
}

Status check_tanks(std::span<const std::shared_ptr<const CarModel>> models,
                   const Endurance& endurance) {
  for (std::size_t model = 0; endurance.fuel_rate > 0 && model < models.size(); ++model) {
    const float own_kg = models[model]->spec().chassis.mass_kg;
    const float tank_kg = model < max_models ? endurance.tanks_kg[model] : 0;
    if (!(tank_kg > 0 && tank_kg <= own_kg)) {
      return fail("tank_kg is {}; expected more than 0, and at most {}, the car's own mass",
                  tank_kg, own_kg);
    }
  }
  return {};
}

float tank_kg(const World& world, const CarState& car) {
  return fuel_rate_of(world) > 0 ? world.endurance()->tanks_kg[car.model] : 0;
}

float fuel_per_m(const World& world, const CarState& car) {
  if (fuel_rate_of(world) == 0) {
    return 0;
  }
  const CarCondition& condition = world.condition_of(car);
  const float undriven_m = max(world.track().length_m() - condition.driven_m, 0);
  const float usual_kg_per_m =
      fuel_rate_of(world) * usual_work_j_per_m(world.model_of(car)) / fuel_work_j_per_kg;
  return (condition.burnt_kg + usual_kg_per_m * undriven_m) / (condition.driven_m + undriven_m);
}

float fuel_laps(const World& world, const CarState& car) {
  // No display has room for more, and a car that has only coasted must not get infinity.
  constexpr float most_laps = 9999;

  const float lap_kg = fuel_per_m(world, car) * world.track().length_m();
  const float fuel_kg = world.condition_of(car).fuel_kg;
  return fuel_kg > 0 ? fuel_kg / max(lap_kg, fuel_kg / most_laps) : 0;
}

void set_fuel(World& world, const CarState& car, float fuel_kg) {
  CarCondition& condition = world.state.conditions[world.seat_of(car)];
  condition.fuel_kg = clamp(fuel_kg, 0, tank_kg(world, car));
  if (condition.fuel_kg > 0) {
    condition.out_of_fuel = 0;
  }
}

void feed_engines(World& world, std::span<DrivenCar> cars, float dt_s) {
  const float kg_per_w = fuel_rate_of(world) * dt_s * (1 / fuel_work_j_per_kg);
  if (kg_per_w == 0 || world.state.tick < world.scene.settings.start_tick) {
    return;
  }
  for (DrivenCar& driven : cars) {
    const CarState& car = *driven.state;
    const CarSpec& spec = driven.model->spec();
    CarCondition& condition = world.state.conditions[world.seat_of(car)];
    if (condition.out_of_fuel == 0) {
      condition.owed_kg += combustion_w(spec, car, driven.controls.engine_nm) * kg_per_w;
    } else {
      driven.controls.engine_nm = -spec.engine.inertia_kgm2 * stall_radps2;
      driven.controls.clutch_nm = 0;
    }
  }
}

void draw_fuel(CarCondition& condition) {
  const float left_kg = clamp(condition.fuel_kg - condition.owed_kg, 0, condition.fuel_kg);
  const float drawn_kg = condition.fuel_kg - left_kg;
  condition.fuel_kg = left_kg;
  condition.burnt_kg += drawn_kg;
  condition.out_of_fuel = left_kg == 0 ? 1 : 0;
  // What rounding left out stays owed, so that even an idling engine empties a full tank.
  condition.owed_kg = left_kg == 0 ? 0 : condition.owed_kg - drawn_kg;
}

}  // namespace chicane
