// Two cars meet as their footprints do. They push each other along the road's surface, so neither
// climbs the other.
#include <optional>

#include "shared/physics/track/ground.hpp"
#include "shared/physics/world/contacts.hpp"
#include "shared/physics/world/footprint.hpp"
#include "shared/physics/world/impact.hpp"

namespace chicane {
namespace {

constexpr float bodywork_friction = 0.25F;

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
  const Vec2 point_m = touch_point_m(a, b, *overlap);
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
    if (pair.distance_squared_m2 < square(reach_m) && world.condition_of(first).intangible == 0 &&
        world.condition_of(second).intangible == 0) {
      collide(world, first, second, moved_m);
    }
  }
}

}  // namespace chicane
