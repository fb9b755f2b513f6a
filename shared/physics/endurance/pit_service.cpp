#include "shared/physics/endurance/pit_service.hpp"

#include <limits>

#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/world/spawn.hpp"

namespace chicane {
namespace {

// Formula 1's: the least that a car stands, and a good crew's tyre change (Heilmeier and others,
// 2020). Tyres are changed while the fuel flows.
constexpr float least_stop_s = 1.9F;
constexpr float tyre_change_s = 2.5F;

// Our own design. Repairs come after the fuel and tyres.
constexpr float dent_s_per_m = 8;
constexpr float bodywork_s = 4;
constexpr float wheel_s = 15;

float fuel_at_kg(const World& world, const CarState& car, std::uint8_t percent) {
  return tank_kg(world, car) * (static_cast<float>(percent) / full_tank_percent);
}

bool has_lost_wheel(const World& world, const CarState& car) {
  return world.impairs(car) && car.damage.has_lost_wheel();
}

float repair_s(const Damage& damage) {
  float dents_m = damage.front_m + damage.rear_m + damage.left_m + damage.right_m;
  for (const float corner_m : damage.corner_m) {
    dents_m += corner_m;
  }
  float time_s = dent_s_per_m * dents_m;
  for (std::uint32_t index = 0; index < part_count; ++index) {
    if (const auto part = static_cast<Part>(index); damage.has_lost(part)) {
      time_s += part < Part::front_wing ? wheel_s : bodywork_s;
    }
  }
  return time_s;
}

void repair(World& world, CarState& car) {
  const bool was_down = has_lost_wheel(world, car);
  car.damage = {};
  car.damaged = 0;
  if (was_down) {
    // A new wheel under a corner that lies on the ground would throw the car into the air.
    apply_event(world,
                {.kind = EventKind::reset, .seat = static_cast<std::uint8_t>(world.seat_of(car))});
  }
}

}  // namespace

bool is_crippled(const World& world, const CarState& car) {
  return world.condition_of(car).out_of_fuel != 0 || has_lost_wheel(world, car);
}

PitRequest work_for(const World& world, const CarState& car, PitRequest request) {
  const Endurance& endurance = *world.endurance();
  const CarCondition& condition = world.condition_of(car);
  request.stop = true;
  request.repair = (request.repair && car.damaged != 0) || has_lost_wheel(world, car);
  if (!endurance.has_compounds()) {
    request.tyres = Compound::none;
  }
  if (condition.out_of_fuel != 0 && request.fuel_percent == 0) {
    request.fuel_percent = full_tank_percent;
  }
  if (fuel_at_kg(world, car, request.fuel_percent) <= condition.fuel_kg) {
    request.fuel_percent = 0;
  }
  return request;
}

std::uint16_t service_ticks(const World& world, const CarState& car, const PitRequest& request) {
  const PitRequest work = work_for(world, car, request);
  const float added_kg =
      max(fuel_at_kg(world, car, work.fuel_percent) - world.condition_of(car).fuel_kg, 0);
  const float time_s = max(least_stop_s + added_kg / fuel_flow_kgps,
                           work.tyres == Compound::none ? 0 : tyre_change_s) +
                       (work.repair ? repair_s(car.damage) : 0);
  return static_cast<std::uint16_t>(
      clamp(time_s * ticks_per_second + 0.5F, 1.0F, std::numeric_limits<std::uint16_t>::max()));
}

void serve_car(World& world, CarState& car, const PitRequest& work) {
  if (work.fuel_percent > 0) {
    set_fuel(world, car, fuel_at_kg(world, car, work.fuel_percent));
  }
  fit_tyres(world, car, work.tyres);
  if (work.repair) {
    repair(world, car);
  }
}

}  // namespace chicane
