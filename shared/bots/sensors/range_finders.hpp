// Level rays from the car's centre to the edge of the road.
#pragma once

#include <span>

#include "shared/base/result.hpp"
#include "shared/bots/sensors/ray_casting.hpp"
#include "shared/physics/math/simd_path.hpp"

namespace chicane {

class RangeFinders {
 public:
  /// The angles are from the nose, positive to the left, from -pi to pi, and in any order.
  static Result<RangeFinders> aim(std::span<const float> angles_rad);

  /// For each of up to `max_sensing_cars`: a distance of at most `sensor_range_m` for each angle,
  /// and then zeros. They are all 0 unless the car `is_on_road`. Every path gives the same bits.
  void measure(const RoadEdges& edges, std::span<const Bearings> cars, SimdPath path,
               std::span<ForEachRay> distances_m) const;

 private:
  RangeFinders() = default;

  RayFan fan_;
};

}  // namespace chicane
