// A rough time for a stretch of road, by the usual two passes over the speeds of a point mass.
#pragma once

#include <span>

namespace chicane {

/// Each force is over the car's mass.
struct PointMass {
  float grip_mps2 = 0;
  float power_w_per_kg = 0;
  // Times the square of the speed.
  float aero_grip_per_m = 0;
  float drag_per_m = 0;
};

struct PathStep {
  float length_m = 0;
  float turn_rad = 0;
  float grip = 1;  // Of the surface.
  float limit_mps = 0;
};

/// From a flying start.
float least_time_s(std::span<const PathStep> path, const PointMass& car);

}  // namespace chicane
