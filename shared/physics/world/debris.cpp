#include "shared/physics/world/debris.hpp"

#include "shared/physics/track/ground.hpp"
#include "shared/physics/vehicle/damage.hpp"

namespace chicane {
namespace {

constexpr float debris_restitution = 0.3F;
/// More than the steepest road, so that every piece comes to rest.
constexpr float friction = 1.2F;
constexpr float rests_below_mps = 0.1F;

void fall(const Track& track, Debris& piece, float dt_s) {
  piece.velocity_mps.z -= gravity_mps2 * dt_s;
  const Position next_m = displaced(piece.position_m, piece.velocity_mps * dt_s);
  const TrackPoint place = locate(track, piece.segment, next_m);
  const TrackSegment& segment = track.segment(place.segment);
  if (place.offset_m > segment.left_barrier_m || -place.offset_m > segment.right_barrier_m) {
    // It drops at the foot of the barrier.
    piece.velocity_mps = {0, 0, piece.velocity_mps.z};
    piece.position_m.z = next_m.z;
  } else {
    piece.position_m = next_m;
    piece.segment = place.segment;
  }

  const Ground<float> ground = ground_at(track, piece.segment, piece.position_m);
  if (ground.clearance_m < 0) {
    piece.position_m.z -= ground.clearance_m / ground.normal.z;
    const float closing_mps = max(-dot(piece.velocity_mps, ground.normal), 0);
    const Vec3 sliding_mps = flatten(piece.velocity_mps, ground.normal);
    const float left_mps =
        max(length(sliding_mps) - friction * (1 + debris_restitution) * closing_mps, 0);
    piece.velocity_mps =
        normalised(sliding_mps) * left_mps + ground.normal * (debris_restitution * closing_mps);
    if (length(piece.velocity_mps) < rests_below_mps) {
      piece.velocity_mps = {};
      piece.moving = 0;
    }
  }
}

}  // namespace

void shed_parts(World& world, const CarState& car, std::uint32_t parts) {
  WorldState& state = world.state;
  for (std::uint32_t index = 0; index < part_count; ++index) {
    if (((parts >> index) & 1U) == 0) {
      continue;
    }
    const auto part = static_cast<Part>(index);
    const Axes<float> axes = axes_of(car.body.orientation);
    const Vec3 arm_m = place_of(world.model_of(car), part);
    state.debris[state.debris_made++ % max_debris] = {
        .position_m = displaced(car.body.position_m, to_world(axes, arm_m)),
        .velocity_mps = car.body.velocity_mps + to_world(axes, cross(car.body.spin_radps, arm_m)),
        .segment = car.place.segment,
        .seat = static_cast<std::uint16_t>(world.seat_of(car)),
        .moving = 1,
        .part = part};
  }
}

void move_debris(World& world, float dt_s) {
  for (Debris& piece : std::span(world.state.debris).first(world.state.debris_count())) {
    if (piece.moving != 0) {
      fall(world.track(), piece, dt_s);
    }
  }
}

}  // namespace chicane
