#include "shared/physics/track/ground.hpp"
#include "shared/physics/world/contacts.hpp"
#include "shared/physics/world/impact.hpp"

namespace chicane {
namespace {

constexpr float barrier_friction = 0.8F;

// A wall slows and turns a car harder than any tyre, so riding it would be the fastest way through
// a corner. Therefore it trips the anti-stall, which opens the clutch for longer the more speed the
// wall took. A car that only nudges it drives on.
constexpr float stall_s_per_mps = 0.35F;

constexpr float longest_stall_s = 8;
constexpr float stalls_above_mps = 8;

/// A point of the body, and how far the body reaches round it.
struct Feeler {
  Vec3 point_m;
  float radius_m;
};

/// The corners and the middle of each side. The centre is there for the tip of a hairpin's inner
/// barrier, which can slip between the others.
std::array<Feeler, 9> feelers_of(const World& world, const CarState& car) {
  const Hull hull = world.hull_of(car);
  const Vec3& low = hull.low_m;
  const Vec3& high = hull.high_m;
  std::array<Feeler, 9> feelers{
      {{{high.x, high.y, 0}},
       {{high.x, low.y, 0}},
       {{low.x, high.y, 0}},
       {{low.x, low.y, 0}},
       {{high.x, 0, 0}},
       {{low.x, 0, 0}},
       {{0, high.y, 0}},
       {{0, low.y, 0}},
       {{0, 0, 0}, 0.8F * min(min(high.y, -low.y), min(high.x, -low.x))}}};
  for (std::size_t wheel = 0; wheel < 4 && world.impairs(car); ++wheel) {
    Vec3& corner_m = feelers[wheel].point_m;
    corner_m = corner_m - normalised(corner_m) * (car.damage.corner_m[wheel] / 2);
  }
  return feelers;
}

struct Intrusion {
  float depth_m;
  Vec2 inward;
};

/// `side` is 1 for the left barrier and -1 for the right.
Intrusion intrusion_at(const Track& track, std::uint32_t near_segment, const Position& place,
                       float side) {
  const std::uint32_t index = find_segment(track, near_segment, place);
  const TrackSegment& segment = track.segment(index);
  const TrackSegment& next = track.segment(track.next(index));
  const Vec2 from_m =
      left_of(segment.forward) * (side > 0 ? segment.left_barrier_m : -segment.right_barrier_m);
  const Vec2 to_m =
      next.centre_m - segment.centre_m +
      left_of(next.forward) * (side > 0 ? next.left_barrier_m : -next.right_barrier_m);
  const Vec2 inward = left_of(normalised(to_m - from_m)) * -side;
  return {dot(from_m - plan(relative_to(segment, place)), inward), inward};
}

/// Every point that is inside the barrier goes into one contact, weighted by depth, so that a car
/// that lands flat against it is not turned.
void collide(World& world, CarState& car, float side) {
  const Axes<float> axes = axes_of(car.body.orientation);
  float deepest_m = 0;
  float weight_m = 0;
  Vec3 arms{};
  Vec2 inward{};
  for (const Feeler& feeler : feelers_of(world, car)) {
    const Vec3 arm_m = to_world(axes, feeler.point_m);
    const Intrusion intrusion =
        intrusion_at(world.track(), car.place.segment, displaced(car.body.position_m, arm_m), side);
    const float depth_m = intrusion.depth_m + feeler.radius_m;
    deepest_m = max(deepest_m, depth_m);
    if (depth_m > 0) {
      weight_m += depth_m;
      arms = arms + arm_m * depth_m;
      inward = inward + intrusion.inward * depth_m;
    }
  }
  if (weight_m < 1e-6F) {
    return;
  }
  // The barrier stands at right angles to the road, so it neither lifts a car nor presses it down.
  const Vec3 up = ground_at(world.track(), car.place.segment, car.body.position_m).normal;
  hit_barrier(world, car, arms * (1 / weight_m), along_ground(normalised(inward), up), deepest_m);
}

}  // namespace

void hit_barrier(World& world, CarState& car, const Vec3& arm_m, const Vec3& away, float depth_m) {
  const Vec3 before_mps = car.body.velocity_mps;
  strike(world, car, nullptr,
         {displaced(car.body.position_m, arm_m), normalised(away), barrier_friction});
  shift(world, car, away * depth_m);
  if (length(before_mps) > stalls_above_mps) {
    const float stall_s = stall_s_per_mps * length(car.body.velocity_mps - before_mps);
    car.clutch_open_s = min(car.clutch_open_s + stall_s, longest_stall_s);
  }
  car.mark(CarFlag::hit_barrier);
}

void collide_with_barriers(World& world) {
  for (CarState& car : world.state.cars) {
    if (!car.is(CarFlag::present)) {
      continue;
    }
    const TrackSegment& segment = world.track().segment(car.place.segment);
    const float radius_m = world.model_of(car).hull().radius_m;
    if (car.place.offset_m + radius_m > segment.left_clear_m) {
      collide(world, car, 1);
    }
    if (radius_m - car.place.offset_m > segment.right_clear_m) {
      collide(world, car, -1);
    }
  }
}

}  // namespace chicane
