#pragma once

#include <span>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// No car affects another from further away.
inline constexpr float neighbour_range_m = 45;

/// The pairs of cars that are within range, and on the same stretch of road. Their order follows
/// from the state alone. They last until the next call.
std::span<const Neighbours> find_neighbours(World& world);

}  // namespace chicane
