// Fuel burns with the engine's work, has mass, and runs out.
#pragma once

#include <memory>
#include <span>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// The work that an engine gets from a kilogram: petrol holds 43 MJ, and a third of that is used.
inline constexpr float fuel_work_j_per_kg = 43e6F / 3;

float peak_power_w(const EngineSpec& engine);

/// The tank of the car's file, or else one that suits its engine.
float usual_tank_kg(const CarSpec& spec);

/// Whether each of these cars has a tank that it can carry, if fuel burns.
Status check_tanks(std::span<const std::shared_ptr<const CarModel>> models,
                   const Endurance& endurance);

/// 0 in a world where no fuel burns.
float tank_kg(const World& world, const CarState& car);

/// In kg: the car's mean so far. What it has not yet driven of its first lap is estimated from its
/// engine. 0 in a world where no fuel burns. The car is one of the world's, and no copy.
float fuel_per_m(const World& world, const CarState& car);

/// How many laps the car's fuel lasts at `fuel_per_m`. 0 in a world where no fuel burns.
float fuel_laps(const World& world, const CarState& car);

/// Sets what is in the tank, as far as it fits. An engine that ran dry starts again.
void set_fuel(World& world, const CarState& car, float fuel_kg);

/// Charges these cars of the world for the work that their controls ask of their engines, and
/// stops the engine of any that has run dry. It runs in every iteration, or else a driver could
/// save fuel by lifting at the right ticks.
void feed_engines(World& world, std::span<DrivenCar> cars, float dt_s);

/// Takes from the tank what `feed_engines` has charged.
void draw_fuel(CarCondition& condition);

}  // namespace chicane
