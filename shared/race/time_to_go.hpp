// How long a session will still take, for those who wait for the next. It is a guess, and no rule
// depends on it.
#pragma once

#include "shared/race/race.hpp"

namespace chicane {

/// Until the last car has taken the flag, if each keeps to the pace that it has shown.
Microseconds estimate_time_to_go(const Race& race, const World& world);

/// How far the car in a seat has to go until it takes the flag. There is no estimate for a car that
/// is not racing or a session with no end, nor against the clock until the car has set a lap.
std::optional<double> estimate_distance_to_go_m(const Race& race, const World& world,
                                                std::uint32_t seat);

}  // namespace chicane
