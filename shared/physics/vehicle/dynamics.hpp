// The forces on cars and the motion that follows: the part of the tick that runs in vector lanes.
#pragma once

#include <span>

#include "shared/physics/math/simd_path.hpp"
#include "shared/physics/vehicle/controls.hpp"
#include "shared/physics/vehicle/solver.hpp"

namespace chicane {

/// No car moves faster along any of the world's axes, or spins faster about any of its own.
inline constexpr float max_speed_mps = 200;
inline constexpr float max_spin_radps = 30;

struct DrivenCar {
  CarState* state;
  const CarModel* model;
  Position start_m;    // Where it was before this iteration.
  float inverse_mass;  // Of the car with all that it carries.
  Quad grip;           // Multiplies the friction of whatever each tyre is on.
  Controls controls;
};

/// Moves cars by one iteration. They need not share a world or a model, only a track and a
/// `TyreModel`. It is fastest if those of each model stand together.
using MoveCars = void(const Track& track, std::span<const DrivenCar> cars, const Solver& solver);

/// dynamics.cpp, as compiled for one of the available paths.
MoveCars& dynamics_for(SimdPath path);

}  // namespace chicane
