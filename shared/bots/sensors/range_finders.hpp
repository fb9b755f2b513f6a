// Level rays from the car's centre to the edge of the road.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "shared/base/result.hpp"
#include "shared/bots/sensors/bearings.hpp"

namespace chicane {

inline constexpr std::size_t max_range_finders = 32;

/// No sensor sees a road's edge or a car from further away.
inline constexpr float sensor_range_m = 200;

class RangeFinders {
 public:
  /// The angles are from the nose, positive to the left, from -pi to pi, and in any order.
  static Result<RangeFinders> aim(std::span<const float> angles_rad);

  std::size_t size() const { return count_; }

  /// Writes `size()` distances, in the order of the angles, of at most `sensor_range_m`. They are
  /// all 0 unless the car `is_on_road`.
  void measure(const Track& track, const Bearings& car, std::span<float> distances_m) const;

 private:
  struct Finder {
    float angle_rad;
    Vec2 direction;
    std::uint32_t index;
  };

  RangeFinders() = default;

  std::array<Finder, max_range_finders> finders_{};  // From right to left.
  std::size_t count_ = 0;
};

}  // namespace chicane
