// Contacts are found after the cars have moved, and are answered with impulses (impact.hpp) and by
// moving the bodies apart, which leaves their speeds alone.
#pragma once

#include <span>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// Sweeps each pair over the iteration, so that no speed carries one car through another.
void collide_cars(World& world, std::span<const Neighbours> neighbours);

/// A barrier is solid all the way out and all the way up, so nothing passes or clears it.
void collide_with_barriers(World& world);

/// One contact with a barrier, at `arm_m` from the car's centre. `away` lies along the ground, and
/// is a unit vector when seen from above.
void hit_barrier(World& world, CarState& car, const Vec3& arm_m, const Vec3& away, float depth_m);

/// For the floor, the bumpers and the roof. The wheels have the suspension.
void collide_with_ground(World& world);

}  // namespace chicane
