// How fast a driver may go behind another car.
//
// It must be able to stay behind if that car slows down as far as it has reason to. On a straight
// that is not far, which lets a follower run up the slipstream. Before a corner it is much.
#pragma once

#include "shared/bots/driver/rival.hpp"

namespace chicane {

/// The braking that a driver counts on, on this course.
float usable_braking_mps2(const Situation& now, const Course& course);

float following_speed_mps(const Situation& now, const Rival& rival, float braking_mps2);

/// The speed from which the driver can slow to pass a wreck with care.
float wary_speed_mps(const Rival& wreck, float braking_mps2);

}  // namespace chicane
