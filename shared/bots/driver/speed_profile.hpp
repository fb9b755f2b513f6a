// How fast a car can take a line.
#pragma once

#include <span>

#include "shared/bots/driver/plan.hpp"

namespace chicane {

/// Sets the limits at every waypoint of one of the plan's lines: the corner's own speed, lowered
/// wherever the car could not brake from it in time for what follows. Evens out the line's ripples.
void set_speed_limits(std::span<Waypoint> line, const DrivingPlan& plan);

}  // namespace chicane
