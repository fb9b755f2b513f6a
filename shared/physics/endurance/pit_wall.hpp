// What a car can and cannot hit at the pits. Both stages need a world with a pit lane.
#pragma once

#include <span>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// The wall is swept as a car is, so no speed carries a car through its side or its ends. It is
/// solid all the way up.
void collide_with_pit_wall(World& world);

/// A car is intangible in the lane, its entry and its exit, and then until it is clear of the
/// others. Once past the wall, it drifts out of any car that it is in.
void part_intangible_cars(World& world, std::span<const Neighbours> neighbours, float dt_s);

}  // namespace chicane
