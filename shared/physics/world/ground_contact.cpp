#include "shared/physics/track/ground.hpp"
#include "shared/physics/world/contacts.hpp"
#include "shared/physics/world/impact.hpp"

namespace chicane {
namespace {

constexpr float ground_friction = 0.6F;
/// The floor is a skid plate.
constexpr float floor_friction = 0.3F;
/// An impulse at one point drives the others in. This many rounds settle a body that lies flat.
constexpr int contact_rounds = 4;
constexpr std::size_t point_count = 12;

/// The floor above each wheel, then the bumpers' corners, then the roof's.
std::array<Vec3, point_count> points_of(const World& world, const CarState& car) {
  const Hull hull = world.hull_of(car);
  const Vector3<Quad>& wheel_m = world.model_of(car).suspension().contact_m;
  std::array<Vec3, point_count> points{};
  for (std::size_t i = 0; i < 4; ++i) {
    const float side_m = leftward[i] > 0 ? hull.high_m.y : hull.low_m.y;
    points[i] = {wheel_m.x[i], wheel_m.y[i], hull.low_m.z};
    points[4 + i] = {i < 2 ? hull.high_m.x : hull.low_m.x, side_m, 0};
    points[8 + i] = {0.6F * wheel_m.x[i], 0.75F * side_m, hull.high_m.z};
  }
  return points;
}

void collide(World& world, CarState& car) {
  // The ground rises less than this above its own plane within a car's reach.
  constexpr float unevenness_m = 0.3F;

  const Position centre_m = car.body.position_m;
  const Ground<float> beneath = ground_at(world.track(), car.place.segment, centre_m);
  const Axes<float> axes = axes_of(car.body.orientation);
  const std::array<Vec3, point_count> points = points_of(world, car);
  std::array<Impact, point_count> impacts;
  std::size_t count = 0;
  Vec3 arms{};
  float weight_m = 0;
  float deepest_m = 0;
  for (std::size_t i = 0; i < point_count; ++i) {
    const Vec3 arm_m = to_world(axes, points[i]);
    if (beneath.clearance_m + dot(arm_m, beneath.normal) > unevenness_m) {
      continue;
    }
    const Ground<float> ground =
        ground_at(world.track(), car.place.segment, displaced(centre_m, arm_m));
    if (const float depth_m = -ground.clearance_m; depth_m > 1e-6F) {
      const bool floor = i < 4;
      const float grip = ground.grip * world.scene.settings.grip;
      impacts[count++] = {displaced(centre_m, arm_m), ground.normal,
                          grip * (floor ? floor_friction : ground_friction), !floor};
      arms = arms + arm_m * depth_m;
      weight_m += depth_m;
      deepest_m = max(deepest_m, depth_m);
    }
  }
  if (count == 0) {
    return;
  }

  // The middle of the contact goes first, so that a car that lands flat is not turned.
  Impact middle = impacts[0];
  middle.point_m = displaced(centre_m, arms * (1 / weight_m));
  strike(world, car, nullptr, middle);
  for (int round = 0; round < contact_rounds && count > 1; ++round) {
    for (const Impact& impact : std::span(impacts).first(count)) {
      strike(world, car, nullptr, impact);
    }
  }
  // Straight up, which cannot push the car into a barrier.
  car.body.position_m.z += deepest_m / beneath.normal.z;
  car.mark(CarFlag::hit_ground);
}

}  // namespace

void collide_with_ground(World& world) {
  for (CarState& car : world.state.cars) {
    if (car.is(CarFlag::unsettled) || car.is(CarFlag::hit_car) || car.is(CarFlag::hit_barrier)) {
      collide(world, car);
    }
  }
}

}  // namespace chicane
