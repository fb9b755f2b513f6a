// Whether a line of points is a whole lap, or only a piece of one.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

/// A gap this short between the last point and the first needs no remark.
inline constexpr double always_closes_m = 20;

/// Whether the gap is that short, or is a straight that both ends of the line point along.
bool plainly_closes(const std::vector<Plan>& places);

/// It also lets a line close by a step like its others, unless the line is no more than a corner.
Status check_closed(const std::vector<Plan>& places);

Error open_line(double line_m, double gap_m);

}  // namespace chicane
