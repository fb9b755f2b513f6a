// A tyre on a test rig: the step's own force code, in steady state on dry asphalt.
#pragma once

#include "shared/physics/math/vector.hpp"
#include "shared/physics/vehicle/tyre_spec.hpp"

namespace chicane {

/// In the sign convention of the tyre's own coefficients. The budget model's is ISO's.
struct TyrePoint {
  float load_n = 0;
  float slip_ratio = 0;
  float slip_angle_rad = 0;  // Under a right angle either way.
  float camber_rad = 0;
};

/// The forward and the sideways force, rolling forwards at the best temperature.
Vec2 steady_force_n(TyreModel model, const TyreSpec& tyre, const TyrePoint& point);

}  // namespace chicane
