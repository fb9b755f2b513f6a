// What is left of a session for one car, lap by lap, and how wet each lap will be.
#pragma once

#include "shared/bots/driver/situation.hpp"
#include "shared/bots/driver/strategy.hpp"
#include "shared/race/race.hpp"

namespace chicane {

/// How far a car has to go to its box, or to the start line where there is no lane.
float metres_to_box(const World& world, const CarState& car);

/// From the grid during the countdown, and otherwise from the car's box. It has no leg if the car
/// finishes before that. Where the number of laps is not yet known, it has the most that there can
/// be. Without a race, the session has no end. `lap_s` is a dry lap's time.
Outlook look_ahead(const Situation& now, const Race* race, float lap_s);

}  // namespace chicane
