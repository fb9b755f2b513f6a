// Level tracks of simple shapes, whose lengths and lap times can be worked out by hand.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <numbers>
#include <stdexcept>

#include "shared/physics/track/track.hpp"

namespace chicane::test {

inline constexpr double road_side_m = 4;
inline constexpr double barrier_side_m = 12;

/// `shape` gives the centre line in metres, for an angle from 0 to a full turn.
template <class Shape>
std::shared_ptr<const Track> loop_track(int nodes, Shape shape) {
  const NodeSide side{.road = static_cast<std::uint16_t>(road_side_m / width_step_m),
                      .barrier = static_cast<std::uint16_t>(barrier_side_m / width_step_m)};
  TrackSpec spec{.name = "Loop"};
  for (int node = 0; node < nodes; ++node) {
    const Vector2<double> place_m = shape(2 * std::numbers::pi * node / nodes);
    spec.nodes.push_back({.x = static_cast<std::int32_t>(std::lround(place_m.x / plan_step_m)),
                          .y = static_cast<std::int32_t>(std::lround(place_m.y / plan_step_m)),
                          .left = side,
                          .right = side});
  }
  Result<Track> track = Track::build(std::move(spec));
  if (!track) {
    throw std::runtime_error(track.error().message);
  }
  return std::make_shared<const Track>(*std::move(track));
}

/// Anticlockwise round the origin, so that its inside is to the left.
inline std::shared_ptr<const Track> ring_track(double radius_m, int nodes) {
  return loop_track(nodes, [=](double angle) {
    return Vector2<double>{radius_m * std::cos(angle), radius_m * std::sin(angle)};
  });
}

}  // namespace chicane::test
