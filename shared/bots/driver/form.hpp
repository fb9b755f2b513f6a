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
  float world_grip;   // Multiplies the grip of every surface.
  /// The share of the plan's grip that the driver counts on. More than all of it goes unused.
  float planned_grip;
  /// The share of the speeds for that grip that the driver dares, on these tyres.
  float pace;
  /// How much an ace leans on what it found in practice: from 1 on a dry road, to 0 with half of
  /// the grip. It is 0 for any other driver.
  float daring;
  bool has_abs;
  bool has_tcs;
};

Form judge_form(const World& world, const DrivingPlan& plan, const Talent& talent,
                const CarState& car);

}  // namespace chicane
