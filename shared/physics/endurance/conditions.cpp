#include "shared/physics/endurance/conditions.hpp"

#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/endurance/water.hpp"

namespace chicane {
namespace {

constexpr float condition_s = condition_ticks * tick_s;

void update_condition(World& world, const CarState& car) {
  const Endurance& endurance = *world.endurance();
  CarCondition& condition = world.state.conditions[world.seat_of(car)];
  const float distance_m = length(car.body.velocity_mps) * condition_s;
  condition.driven_m += distance_m;
  if (endurance.fuel_rate > 0) {
    draw_fuel(condition);
  }
  if (endurance.wear_rate > 0) {
    wear_tyres(world, car, condition_s);
  }
  if (condition.wetness > 0 && endurance.has_rain()) {
    sweep_water(world, car, distance_m);
  }
  if (endurance.has_compounds()) {
    update_grip(world, car);
  }
}

}  // namespace

CarCondition equipped(const World& world, std::uint32_t model, CarCondition condition) {
  const Endurance& endurance = *world.endurance();
  if (endurance.fuel_rate > 0 && condition.fuel_kg == 0) {
    condition.fuel_kg = endurance.tanks_kg[model];
  }
  if (condition.compound == Compound::none) {
    condition.compound = usual_compound(endurance, verge_wetness(world));
  }
  return condition;
}

void serve_grid(World& world, const Frame& frame) {
  if (world.state.tick >= world.scene.settings.start_tick) {
    return;
  }
  for (CarState& car : world.state.cars) {
    const PitRequest& request = frame.inputs[world.seat_of(car)].pit;
    if (!request.stop || !car.is(CarFlag::present)) {
      continue;
    }
    if (request.fuel_percent > 0) {
      const float share = static_cast<float>(request.fuel_percent) / full_tank_percent;
      set_fuel(world, car, tank_kg(world, car) * share);
    }
    fit_tyres(world, car, request.tyres);
  }
}

[[gnu::flatten]] void update_conditions(World& world) {
  if (world.state.tick < world.scene.settings.start_tick) {
    return;
  }
  const std::span<const CarState> cars = world.state.cars;
  for (auto seat = static_cast<std::size_t>(world.state.tick % condition_ticks); seat < cars.size();
       seat += condition_ticks) {
    if (cars[seat].is(CarFlag::present)) {
      update_condition(world, cars[seat]);
    }
  }
}

}  // namespace chicane
