// Bodies as rectangles seen from above, and where two meet: the separating axis test, swept over
// the iteration.
#pragma once

#include <array>
#include <optional>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// An overlap that was there already, as after a reset, is undone by this much an iteration.
inline constexpr float overlap_easing_m = 0.02F;
/// An edge that is this near to lying flat on a face touches along its whole length.
inline constexpr float flat_within_m = 0.08F;

struct Footprint {
  Vec2 centre_m;
  Vec2 forward;
  Vec2 half_m;

  float reach_m(Vec2 axis) const {
    return half_m.x * abs(dot(forward, axis)) + half_m.y * abs(cross(forward, axis));
  }
};

inline Footprint footprint_of(const World& world, const CarState& car, const Position& origin_m) {
  const Hull hull = world.hull_of(car);
  const Axes<float> axes = axes_of(car.body.orientation);
  const Vec3 half_m = (hull.high_m - hull.low_m) * 0.5F;
  const Vec3 middle_m = (hull.high_m + hull.low_m) * 0.5F;
  const bool on_end = abs(axes.forward.z) > 0.9F;
  const Vec2 forward = normalised(plan(on_end ? axes.up : axes.forward));
  // The longest of the body's three sides as seen from above, however the car lies.
  const auto seen_m = [&](Vec2 axis) {
    return max(
        half_m.x * abs(dot(plan(axes.forward), axis)),
        max(half_m.y * abs(dot(plan(axes.left), axis)), half_m.z * abs(dot(plan(axes.up), axis))));
  };
  return {plan(displacement(origin_m, car.body.position_m) +
               to_world(axes, {middle_m.x, middle_m.y, 0})),
          forward,
          {seen_m(forward), seen_m(left_of(forward))}};
}

struct Overlap {
  Vec2 axis;      // From the first towards the second.
  bool on_first;  // Whose face it is.
  float depth_m;
};

/// `moved_m` is how far the second has moved relative to the first.
inline std::optional<Overlap> sweep(const Footprint& first, const Footprint& second, Vec2 moved_m) {
  const Vec2 end_m = second.centre_m - first.centre_m;
  const Vec2 start_m = end_m - moved_m;
  const std::array<Vec2, 4> axes{first.forward, left_of(first.forward), second.forward,
                                 left_of(second.forward)};
  Overlap overlap{};
  // When the last gap closed, as a share of the iteration; or, if negative, the least overlap in
  // metres that was there already.
  float entry = -1e9F;
  float exit = 1;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const Vec2 axis = axes[i] * flip_sign(1, dot(start_m, axes[i]));
    const float reach_m = first.reach_m(axis) + second.reach_m(axis);
    const float from_m = dot(start_m, axis);
    const float to_m = dot(end_m, axis);
    if (from_m >= reach_m && to_m >= reach_m) {
      return std::nullopt;
    }
    if (abs(to_m) > reach_m && (to_m < 0 || from_m < reach_m)) {
      exit = min(exit, (from_m - flip_sign(reach_m, to_m)) / (from_m - to_m));
    }
    const float closed =
        from_m >= reach_m ? (from_m - reach_m) / (from_m - to_m) : from_m - reach_m;
    if (closed > entry) {
      entry = closed;
      overlap = {axis, i < 2, min(reach_m, from_m + overlap_easing_m) - to_m};
    }
  }
  const bool parted = entry < 0 && exit < 1;
  return entry <= exit && !parted ? std::optional(overlap) : std::nullopt;
}

/// The middle of where `other` touches the face of `owner` that looks along `axis`.
inline Vec2 face_touch_point_m(const Footprint& owner, const Footprint& other, Vec2 axis) {
  const Vec2 along = left_of(axis);
  const float nearest_m = dot(other.centre_m, axis) - other.reach_m(axis);
  float low_m = 1e9F;
  float high_m = -1e9F;
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec2 corner_m = other.centre_m +
                          other.forward * (i < 2 ? other.half_m.x : -other.half_m.x) +
                          left_of(other.forward) * (other.half_m.y * leftward[i]);
    if (dot(corner_m, axis) < nearest_m + flat_within_m) {
      low_m = min(low_m, dot(corner_m - owner.centre_m, along));
      high_m = max(high_m, dot(corner_m - owner.centre_m, along));
    }
  }
  const float face_m = owner.reach_m(along);
  return owner.centre_m + axis * owner.reach_m(axis) +
         along * ((clamp_magnitude(low_m, face_m) + clamp_magnitude(high_m, face_m)) / 2);
}

inline Vec2 touch_point_m(const Footprint& first, const Footprint& second, const Overlap& overlap) {
  return overlap.on_first ? face_touch_point_m(first, second, overlap.axis)
                          : face_touch_point_m(second, first, overlap.axis * -1.0F);
}

}  // namespace chicane
