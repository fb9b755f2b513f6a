// Where one ray leaves the road. It stays on while it passes between the ends of each
// cross-section, and it is tested against a vector of those at once.
#pragma once

#include <cstdint>
#include <cstring>

#include "shared/bots/sensors/ray_casting.hpp"
#include "shared/physics/math/lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

inline constexpr std::size_t lane_count = 4 * cars_per_vector;
inline constexpr std::size_t near_points = lane_count > 8 ? lane_count : 8;
inline constexpr std::size_t stride_points = 2 * near_points;
static_assert(stride_points < RoadEdges::overlap && max_range_finders % lane_count == 0);

/// A bit for each ray, or for each of a run of cross-sections.
using Bits = std::uint32_t;

inline Real load_lanes(const float& first) {
  Real values;
  std::memcpy(&values.lanes, &first, sizeof(Real));
  return values;
}

inline Vector2<Real> load_points(const float& first_x, const float& first_y) {
  return {load_lanes(first_x), load_lanes(first_y)};
}

inline void store_lanes(Real values, float& first) {
  std::memcpy(&first, &values.lanes, sizeof(Real));
}

inline Vector2<Real> in_all_lanes(Vec2 vector) {
  return {vector.x, vector.y};
}

/// Which of some cross-sections a ray passes outside of.
struct Crossings {
  Bits left = 0;
  Bits right = 0;
};

/// The first of them. It takes no branch, and no instruction that vectors lack.
struct FirstCrossing {
  FirstCrossing(Bits left, Bits right)
      : bit((left | right) & (0 - (left | right))), left_bit(bit & left) {}

  /// The first point that lies on the wrong side of the ray. There must be one.
  std::uint32_t point_after(std::uint32_t passed, std::uint32_t to_right) const {
    constexpr Bits exponent_bias = 127;
    const auto power_of_two = static_cast<float>(static_cast<std::int32_t>(bit));
    const Bits clear = (__builtin_bit_cast(Bits, power_of_two) >> 23U & 0xFFU) - exponent_bias;
    return passed + 1 + clear + (left_bit != 0 ? 0 : to_right);
  }

  Bits bit;       // 0 if there is none.
  Bits left_bit;  // 0 unless it is over the left edge.
};

/// The ends of `Count` cross-sections in a row, from the car.
template <std::size_t Count>
class CrossSections {
 public:
  CrossSections(const EdgeWalks& edges, std::size_t passed, Vec2 car_m) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < left_m_.size(); ++i) {
      const std::size_t left = passed + 1 + i * lane_count;
      const std::size_t right = left + edges.to_right;
      left_m_[i] = load_points(edges.x_m[left], edges.y_m[left]) - in_all_lanes(car_m);
      right_m_[i] = load_points(edges.x_m[right], edges.y_m[right]) - in_all_lanes(car_m);
    }
  }

  Crossings crossed_by(Vec2 ray) const {
    Crossings crossings;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < left_m_.size(); ++i) {
      const Vector2<Real>& left_m = left_m_[i];
      const Vector2<Real>& right_m = right_m_[i];
      crossings.left |= lane_bits(ray.x * left_m.y < ray.y * left_m.x) << (i * lane_count);
      crossings.right |= lane_bits(ray.x * right_m.y > ray.y * right_m.x) << (i * lane_count);
    }
    return crossings;
  }

 private:
  std::array<Vector2<Real>, Count / lane_count> left_m_;
  std::array<Vector2<Real>, Count / lane_count> right_m_;
};

/// The first point that lies on the wrong side of a ray, or 0 if it is out of range before that.
inline std::uint32_t walk_on(const EdgeWalks& edges, EdgeWalk walk, Vec2 car_m, Vec2 ray) {
  const auto is_in_range = [&](std::size_t point) {
    return dot(edges.points_m[point] - car_m, ray) < sensor_range_m;
  };
  walk.passed += near_points;
  for (std::size_t walked = 0; walked < edges.lap_points; walked += stride_points) {
    while (walk.passed >= walk.lap_end) {
      walk.passed -= edges.lap_points;
    }
    const auto [left, right] =
        CrossSections<stride_points>(edges, walk.passed, car_m).crossed_by(ray);
    if ((left | right) != 0) {
      return FirstCrossing(left, right).point_after(walk.passed, edges.to_right);
    }
    walk.passed += stride_points;
    if (!is_in_range(walk.passed) && !is_in_range(walk.passed + edges.to_right)) {
      break;
    }
  }
  return 0;
}

}  // namespace CHICANE_ISA
}  // namespace chicane
