// Two cars meet as rectangles seen from above, by the separating axis test, swept over the
// iteration. They push each other along the road's surface, so neither climbs the other.
#include <optional>

#include "shared/physics/track/ground.hpp"
#include "shared/physics/world/contacts.hpp"
#include "shared/physics/world/impact.hpp"

namespace chicane {
namespace {

constexpr float bodywork_friction = 0.25F;
/// An overlap that was there already, as after a reset, is undone by this much an iteration.
constexpr float easing_m = 0.02F;
/// An edge that is this near to lying flat on a face touches along its whole length.
constexpr float flat_within_m = 0.08F;

struct Footprint {
  Vec2 centre_m;
  Vec2 forward;
  Vec2 half_m;

  float reach_m(Vec2 axis) const {
    return half_m.x * abs(dot(forward, axis)) + half_m.y * abs(cross(forward, axis));
  }
};

Footprint footprint_of(const World& world, const CarState& car, const Position& origin_m) {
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
  Vec2 axis;      // From the first car towards the second.
  bool on_first;  // Whose face it is.
  float depth_m;
};

/// `moved_m` is how far the second car has moved relative to the first.
std::optional<Overlap> sweep(const Footprint& first, const Footprint& second, Vec2 moved_m) {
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
      overlap = {axis, i < 2, min(reach_m, from_m + easing_m) - to_m};
    }
  }
  const bool parted = entry < 0 && exit < 1;
  return entry <= exit && !parted ? std::optional(overlap) : std::nullopt;
}

/// The middle of where `other` touches the face of `owner` that looks along `axis`.
Vec2 touch_point_m(const Footprint& owner, const Footprint& other, Vec2 axis) {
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

void collide(World& world, CarState& first, CarState& second, Vec2 moved_m) {
  const Vec3 between_m = displacement(first.body.position_m, second.body.position_m);
  const Position middle_m = displaced(first.body.position_m, between_m * 0.5F);
  const Footprint a = footprint_of(world, first, middle_m);
  const Footprint b = footprint_of(world, second, middle_m);
  const std::optional<Overlap> overlap = sweep(a, b, moved_m);
  if (!overlap) {
    return;
  }
  const CarModel& first_model = world.model_of(first);
  const CarModel& second_model = world.model_of(second);
  const Vec3 up = ground_at(world.track(), first.place.segment, middle_m).normal;
  const float above_m = dot(between_m, up);
  if (above_m > first_model.hull().high_m.z - second_model.hull().low_m.z ||
      -above_m > second_model.hull().high_m.z - first_model.hull().low_m.z) {
    return;
  }

  const Vec3 apart = along_ground(overlap->axis, up);
  const Vec2 point_m = overlap->on_first ? touch_point_m(a, b, overlap->axis)
                                         : touch_point_m(b, a, overlap->axis * -1.0F);
  strike(world, second, &first,
         {displaced(middle_m, along_ground(point_m, up)), normalised(apart), bodywork_friction});

  const float depth_m = max(overlap->depth_m, 0);
  const float first_mobility = 1 / world.mass_kg(first);
  const float first_share = first_mobility / (first_mobility + 1 / world.mass_kg(second));
  shift(world, first, apart * (-depth_m * first_share));
  shift(world, second, apart * (depth_m * (1 - first_share)));
  first.mark(CarFlag::hit_car);
  second.mark(CarFlag::hit_car);
}

}  // namespace

void collide_cars(World& world, std::span<const Neighbours> neighbours) {
  // Two of the longest cars, and more than they can close in a tick.
  constexpr float touching_range_m = 10;
  for (const Neighbours& pair : neighbours) {
    if (pair.distance_squared_m2 > square(touching_range_m)) {
      continue;
    }
    CarState& first = world.state.cars[pair.first];
    CarState& second = world.state.cars[pair.second];
    const Vec2 moved_m =
        plan(displacement(world.workspace.starts_m[pair.second], second.body.position_m) -
             displacement(world.workspace.starts_m[pair.first], first.body.position_m));
    const float reach_m = world.model_of(first).hull().radius_m +
                          world.model_of(second).hull().radius_m + abs(moved_m.x) + abs(moved_m.y);
    if (pair.distance_squared_m2 < square(reach_m)) {
      collide(world, first, second, moved_m);
    }
  }
}

}  // namespace chicane
