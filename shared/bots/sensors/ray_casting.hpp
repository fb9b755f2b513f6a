// The vector code of the range finders, which is compiled for several instruction sets.
#pragma once

#include <array>
#include <cstddef>
#include <span>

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

/// One car's sensors are a long chain of steps that wait for each other. So up to this many cars
/// take each step in turn, and the processor overlaps them.
inline constexpr std::size_t max_sensing_cars = 8;

/// The rays of one car, which is on the road.
struct RayCast {
  const Bearings* car;
  EdgeWalks edges;
  ForEachRay* distances_m;  // Gets each ray's distance to the edge, and then zeros.
};

/// For up to `max_sensing_cars`.
using CastRays = void(const RayFan& fan, std::span<const RayCast> casts);

inline namespace CHICANE_ISA {
CastRays cast_rays;
}

}  // namespace chicane
