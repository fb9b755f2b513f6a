// When to pull out and pass, on which side, and when to give the attempt up.
#pragma once

#include "shared/bots/driver/traffic.hpp"

namespace chicane {

/// The lane in which to pass the car ahead, or 0 to follow it. `passing_lane` is the last answer.
float choose_passing_lane(const Situation& now, const Traffic& traffic, float passing_lane);

}  // namespace chicane
