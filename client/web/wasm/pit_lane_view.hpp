// The pit lane as the page draws it, and a car's way through it. `PitLane` and `PitView` in
// src/core/endurance.ts describe the replies.
#pragma once

#include "shared/race/race.hpp"

namespace chicane {

/// The track has a lane.
void reply_pit_lane(const Track& track);

/// Until a crew can next serve the car. It is 0 on the grid, and where there is no lane.
float distance_to_next_stop_m(const World& world, const CarState& car);

/// The world has a lane. `standing` is the car's, or null where there are no rules.
void reply_pits(const World& world, const CarState& car, const Standing* standing,
                const PitRequest& request);

}  // namespace chicane
