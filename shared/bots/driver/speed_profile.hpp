// How fast a car can take a line.
#pragma once

#include <span>

#include "shared/bots/driver/plan.hpp"

namespace chicane {

/// Of the grip, what a plan spends.
struct GripShares {
  float cornering;
  float braking;
};

/// The rest is for corrections, and for what a steady-state model leaves out.
inline constexpr GripShares safe_shares{.cornering = 0.88F, .braking = 0.86F};

/// Sets the limits at every waypoint of one of the plan's lines: the corner's own speed, lowered
/// wherever the car could not brake from it in time for what follows. Evens out the line's ripples.
void set_speed_limits(std::span<Waypoint> line, const DrivingPlan& plan, GripShares shares);

/// The share of a waypoint's limit that is left with this share of the grip, from above 0 to 1.
float speed_share(const Waypoint& point, float grip);

}  // namespace chicane
