// The vector code of the range finders, which is compiled for several instruction sets.
#pragma once

#include <array>
#include <cstddef>

#include "shared/bots/sensors/road_edges.hpp"

namespace chicane {

inline constexpr std::size_t max_range_finders = 32;

/// No sensor sees a road's edge or a car from further away.
inline constexpr float sensor_range_m = 200;

using ForEachRay = std::array<float, max_range_finders>;

/// Unit vectors, as the driver sees them. Those beyond `count` are 0.
struct RayFan {
  ForEachRay ahead{};
  ForEachRay left{};
  std::size_t count = 0;
};

/// Gives each ray's distance to the edge, and then zeros. The car is on the road.
using CastRays = ForEachRay(const RayFan& fan, const EdgeWalks& edges, const Bearings& car);

inline namespace CHICANE_ISA {
CastRays cast_rays;
}

}  // namespace chicane
