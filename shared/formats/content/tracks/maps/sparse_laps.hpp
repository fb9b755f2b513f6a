// One lap out of several whose fixes are far apart.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/maps/lap_shapes.hpp"

namespace chicane {

/// The first lap, with its gaps filled by the fixes of the others. It has no heights.
LapPlaces merge_sparse_laps(const LapPlaces& trace_m, const std::vector<TraceLap>& laps);

}  // namespace chicane
