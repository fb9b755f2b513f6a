// The impulses at one point of contact, and the damage that they do.
//
// The first impulse is along the normal, and only slows an approach. The second is friction, and
// at most stops the sliding. Each can only lower the kinetic energy, so no series of contacts can
// raise it; and between two cars they are equal and opposite, at one point.
#pragma once

#include "shared/physics/world/world.hpp"

namespace chicane {

struct Impact {
  Position point_m;
  Vec3 normal;  // The way in which the first car is pushed.
  float friction;
  bool dents = true;
};

/// Lifts a vector that was seen from above into the plane whose normal is `up`.
inline Vec3 along_ground(Vec2 a, const Vec3& up) {
  return {a.x, a.y, -dot(a, plan(up)) / up.z};
}

/// `other` is null for the track.
void strike(World& world, CarState& car, CarState* other, const Impact& impact);

/// Moves a car without changing its speed.
void shift(const World& world, CarState& car, const Vec3& by_m);

}  // namespace chicane
