#pragma once

#include <cstdint>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// Makes a piece of debris for each bit in `parts`.
void shed_parts(World& world, const CarState& car, std::uint32_t parts);

void move_debris(World& world, float dt_s);

}  // namespace chicane
