// The form that a car is in: its mass, its damage and its grip. These change slowly, so a driver
// judges them only now and then.
#pragma once

#include "shared/bots/driver/plan.hpp"
#include "shared/bots/driver/skill.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

struct Form {
  Handling handling;  // As damage and mass have left it.
  float wing_loss;    // From 0 for all of the downforce for each kilogram, to 1 for none.
  float tyre_grip;    // What temperature and damage leave of it.
  float world_grip;   // Multiplies the grip of every surface. Compound, wear and water are in it.
  float wetness;      // The most that the driver has met lately.
  // The share of the plan's grip that the driver counts on: on the racing line, and off it.
  float planned_grip;
  float planned_grip_aside;
  /// The share of the speeds for that grip that the driver dares, on these tyres.
  float pace;
  /// How much an ace leans on what it found in practice: from 1 on a dry road, to 0 with half of
  /// the grip. It is 0 for any other driver.
  float daring;
  bool has_abs;
  bool has_tcs;
};

/// `known_wetness` is what the driver still remembers of the last form's.
Form judge_form(const World& world, const DrivingPlan& plan, const Talent& talent,
                const CarState& car, float known_wetness = 0);

/// What a driver counts on along a drying line, which is no wider than a car.
float line_wetness(float met_wetness, float verge_wetness);

/// From 0 for a car with all of its downforce, to 1 for one that damage has left none.
float wing_loss(const Damage& damage);

/// The share of the grip that damage leaves a wheel.
float damaged_grip(const Damage& damage, std::uint32_t wheel);

}  // namespace chicane
