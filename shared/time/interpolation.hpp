// Where to draw a car between two ticks. None of this ever returns to the simulation.
#pragma once

#include "shared/physics/math/rotation.hpp"
#include "shared/physics/vehicle/car_state.hpp"

namespace chicane {

struct Pose {
  Position position_m{};
  Quat orientation{1, 0, 0, 0};
};

/// Turns at a steady rate from one unit quaternion to the other, by the shorter way.
Quat slerp(const Quat& from, const Quat& to, float share);

/// The pose at the clock's `alpha`, between a seat's states in two consecutive ticks. A car that
/// has just joined, or was moved by a reset, is drawn where it is now.
Pose blend_pose(const CarState& before, const CarState& after, float alpha);

}  // namespace chicane
