// From the driver's input to what the car's machinery does with it: steering rack, gearbox,
// engine, clutch, boost and wing. This is one car's logic; the forces come later, in lanes.
#pragma once

#include "shared/physics/vehicle/car_model.hpp"
#include "shared/physics/vehicle/car_state.hpp"
#include "shared/physics/vehicle/input.hpp"

namespace chicane {

/// Holds for one iteration.
struct Controls {
  Quad toe_rad;
  Quad attached;  // 0 for a wheel that has come off, else 1.
  Quad lift_area_m2;
  float drag_area_m2;
  float engine_nm;  // Less its own friction.
  float ratio;
  float clutch_nm;  // The most that it can pass on.
  float brake;      // From 0 to 1.
  float handbrake;  // 0 or 1.
  float abs_slip;   // 0 when off.
  float tcs_slip;   // 0 when off.
};

void operate(const CarModel& model, CarState& car, const Input& input, float dt_s,
             Controls& controls);

}  // namespace chicane
