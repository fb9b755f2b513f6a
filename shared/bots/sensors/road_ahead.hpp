// The shape of the road that a car is coming to.
#pragma once

#include <span>

#include "shared/bots/sensors/bearings.hpp"

namespace chicane {

inline constexpr float max_look_ahead_m = 1000;

struct RoadPoint {
  Vec2 middle_m{};            // From the car: x ahead of it, and y to its left.
  float curvature_per_m = 0;  // Of the centre line; positive turns left.
  float width_m = 0;
};

/// One sight for each distance along the centre line, from 0 to `max_look_ahead_m`. Distances that
/// rise are the quickest.
void look_ahead(const Track& track, const Bearings& car, std::span<const float> distances_m,
                std::span<RoadPoint> points);

}  // namespace chicane
