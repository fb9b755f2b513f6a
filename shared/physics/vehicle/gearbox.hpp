// Which gear the car is in. A shift opens the clutch for a moment, while the engine matches revs.
#pragma once

#include "shared/physics/vehicle/car_model.hpp"
#include "shared/physics/vehicle/car_state.hpp"
#include "shared/physics/vehicle/input.hpp"

namespace chicane {

/// The speed of the driven wheels, as the differentials average it.
inline float driven_radps(const CarModel& model, const CarState& car) {
  const Quad& share = model.drive().share;
  const Quad& spin = car.wheels.spin_radps;
  return (spin[0] + spin[1]) * share[0] + (spin[2] + spin[3]) * share[2];
}

/// The gear that the automatic gearbox would have reached by this speed.
std::int32_t gear_for(const CarModel& model, float speed_mps);

void run_gearbox(const CarModel& model, CarState& car, const Input& input, float dt_s);

}  // namespace chicane
