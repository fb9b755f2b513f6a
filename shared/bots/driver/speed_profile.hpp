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

/// The share of the grip for which a waypoint has its slippery limit.
inline constexpr float slippery_grip = 0.5F;

/// Sets the limits at every waypoint of one of the plan's lines: the corner's own speed, lowered
/// wherever the car could not brake from it in time for what follows. Evens out the line's ripples.
void set_speed_limits(std::span<Waypoint> line, const DrivingPlan& plan, GripShares shares);

/// A part of a line that has been laid anew.
struct Detour {
  Window window;
  std::uint32_t run_up = 0;  // How many waypoints before it may be slowed for it.
  Window slow;               // A part of it that has a speed limit.
  float slow_mps = 0;
};

/// Sets the limits of a detour, and leaves the rest of the line as it was.
void set_detour_limits(std::span<Waypoint> line, const DrivingPlan& plan, GripShares shares,
                       const Detour& detour);

/// The share of a waypoint's limit that is left with this share of the grip, which is above 0.
///
/// In a corner, with or without downforce, 1 / speed² is linear in 1 / grip. Under braking it is
/// nearly so. Two planned speeds therefore give all the others, with no need to plan again.
[[gnu::always_inline]] inline float speed_share(const Waypoint& point, float grip) {
  // With less than the slippery grip, speeds fall this much faster than on the level: a slope costs
  // as much as ever.
  constexpr float ice_caution = 1.4F;

  constexpr float most_share = 1.1F;
  if (grip == 1) {
    return 1;
  }
  const float slippery = square(point.limit_mps / point.slippery_limit_mps);
  const float in_line = lerp(1.0F, slippery, (1 / grip - 1) / (1 / slippery_grip - 1));
  // Where both speeds are the car's top speed, the line says nothing of what lies beyond them.
  const float beyond = grip < slippery_grip
                           ? slippery * (1 + ice_caution * (slippery_grip / grip - 1))
                           : 1 / square(most_share);
  return 1 / sqrt(max(in_line, beyond));
}

}  // namespace chicane
