// The stages of the tick that give cars their fuel and tyres, and use them up. Each is only for a
// world with an `Endurance`.
#pragma once

#include <cstdint>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// A car's fuel, wear and grip are brought up to date once in so many ticks. Seats take turns.
inline constexpr std::uint32_t condition_ticks = 16;

/// The condition with a full tank if it has no fuel, and the usual tyres if it has none.
CarCondition equipped(const World& world, std::uint32_t model, CarCondition condition);

/// During the countdown, gives each car the fuel and the tyres that its driver asks for.
void serve_grid(World& world, const Frame& frame);

/// For the cars whose turn it is: draws fuel, wears the tyres, dries the road and sets the grip.
void update_conditions(World& world);

}  // namespace chicane
