// The road between two edges that were drawn apart, each with points of its own.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/track_options.hpp"

namespace chicane {

/// Both are in metres. The left edge gives the start line and the direction of racing.
Result<Outline> outline_between_edges(const std::vector<Position>& left_m,
                                      const std::vector<Position>& right_m, ImportLog& log);

}  // namespace chicane
