#include "shared/time/interpolation.hpp"

#include "shared/physics/world/frame.hpp"

namespace chicane {
namespace {

/// Under this angle the chord is the arc, to a float's precision, and sines would divide by zero.
constexpr float straight_rad = 1e-3F;

/// More than a contact pushes a car in one tick.
constexpr float longest_push_m = 0.5F;

bool was_placed(const CarState& before, const CarState& after) {
  const float speed_mps = max(length(before.body.velocity_mps), length(after.body.velocity_mps));
  const float moved_m = length(displacement(before.body.position_m, after.body.position_m));
  return !before.is(CarFlag::present) || moved_m > speed_mps * tick_s + longest_push_m;
}

}  // namespace

Quat slerp(const Quat& from, const Quat& to, float share) {
  const Quat near = to * flip_sign(1.0F, dot(from, to));
  // Unlike the arccosine of the dot product, this stays accurate for small angles.
  const float angle_rad = 2 * atan2(length(from + near * -1.0F), length(from + near));
  if (angle_rad < straight_rad) {
    return normalised(from * (1 - share) + near * share);
  }
  return normalised(from * sin((1 - share) * angle_rad) + near * sin(share * angle_rad));
}

Pose blend_pose(const CarState& before, const CarState& after, float alpha) {
  if (was_placed(before, after)) {
    return {after.body.position_m, after.body.orientation};
  }
  return {lerp(before.body.position_m, after.body.position_m, static_cast<double>(alpha)),
          slerp(before.body.orientation, after.body.orientation, alpha)};
}

}  // namespace chicane
