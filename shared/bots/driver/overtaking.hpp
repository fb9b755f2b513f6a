// When to pull out and pass, on which side, and when to give the attempt up.
#pragma once

#include "shared/bots/driver/traffic.hpp"

namespace chicane {

/// The half of the road that the rival will leave more room in, if it goes as the racing line does.
float roomier_lane(const Situation& now, const Rival& rival);

/// The lane in which to pass the car ahead, or 0 to follow it. `passing_lane` is the last answer.
float choose_passing_lane(const Situation& now, const Traffic& traffic, float passing_lane);

}  // namespace chicane
