// The one tick behind both `step` and `Batch::step`.
#pragma once

#include <span>

#include "shared/physics/world/batch.hpp"

namespace chicane {

/// Steps one or more worlds that have the same track, models and SIMD path. `driven` is
/// room for a car from each of their seats.
void step_alike(std::span<const WorldFrame> worlds, std::span<DrivenCar> driven,
                const Solver& solver);

}  // namespace chicane
