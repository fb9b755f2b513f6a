#pragma once

#include <span>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// Gives each car the strength of the strongest slipstream that it is in.
void find_wakes(World& world, std::span<const Neighbours> neighbours);

}  // namespace chicane
