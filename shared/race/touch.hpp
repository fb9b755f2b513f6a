// Works out afterwards what a car hit, and how hard. The state only says that it hit something.
// Velocities are those of the centres of mass, in the tick before.
#pragma once

#include <optional>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// How fast two cars were closing across the faces at which they touch, if they do touch.
std::optional<float> closing_on_car_mps(const World& world, const CarState& first,
                                        const CarState& second, Vec2 first_mps, Vec2 second_mps);

/// How fast a car was moving across the track, towards the side that it is on.
float closing_on_barrier_mps(const Track& track, const CarState& car, Vec2 velocity_mps);

}  // namespace chicane
