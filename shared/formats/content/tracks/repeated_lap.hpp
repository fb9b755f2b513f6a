// Finds a line that holds its lap more than once: a log of several laps, or one edge of a road
// after the other.
#pragma once

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

/// Whether nearly all of the road lies on another stretch of itself, in the same direction and at
/// the same height.
bool repeats_its_lap(const Outline& outline);

}  // namespace chicane
