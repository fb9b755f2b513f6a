// How long a session will still take, for those who wait for the next. It is a guess, and no rule
// depends on it.
#pragma once

#include "shared/race/race.hpp"

namespace chicane {

/// Until the last car has taken the flag, if each keeps to the pace that it has shown.
Microseconds estimate_time_to_go(const Race& race, const World& world);

}  // namespace chicane
