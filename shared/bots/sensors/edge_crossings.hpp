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

/// Where a ray leaves the road, among some cross-sections.
struct Crossings {
  Bits either = 0;
  Bits left = 0;

  /// The first point that lies on the wrong side of the ray. Without one, it is of no use.
  std::size_t first_after(std::size_t passed, const EdgeWalks& edges) const {
    const auto clear = static_cast<std::size_t>(__builtin_ctz(either | 1U << (stride_points - 1)));
    return passed + 1 + clear + ((left >> clear & 1U) != 0 ? 0 : edges.to_right);
  }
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
      const Bits left = lane_bits(ray.x * left_m_[i].y < ray.y * left_m_[i].x);
      const Bits right = lane_bits(ray.x * right_m_[i].y > ray.y * right_m_[i].x);
      crossings.either |= (left | right) << (i * lane_count);
      crossings.left |= left << (i * lane_count);
    }
    return crossings;
  }

 private:
  std::array<Vector2<Real>, Count / lane_count> left_m_;
  std::array<Vector2<Real>, Count / lane_count> right_m_;
};

/// The first point that lies on the wrong side of a ray, or 0 if it is out of range before that.
inline std::size_t walk_on(const EdgeWalks& edges, EdgeWalk walk, Vec2 car_m, Vec2 ray) {
  const auto is_in_range = [&](std::size_t point) {
    return dot(Vec2{edges.x_m[point], edges.y_m[point]} - car_m, ray) < sensor_range_m;
  };
  walk.passed += near_points;
  for (std::size_t walked = 0; walked < edges.lap_points; walked += stride_points) {
    while (walk.passed >= walk.lap_end) {
      walk.passed -= edges.lap_points;
    }
    const auto crossings = CrossSections<stride_points>(edges, walk.passed, car_m).crossed_by(ray);
    if (crossings.either != 0) {
      return crossings.first_after(walk.passed, edges);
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
