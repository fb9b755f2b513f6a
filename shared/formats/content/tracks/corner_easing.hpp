#pragma once

#include <cstddef>
#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

/// One round of opening up the corners at the `tight` points of a closed line, towards this radius.
/// The points are evenly spaced, about a metre apart.
void ease_corners(std::vector<Plan>& places, const std::vector<std::size_t>& tight,
                  double radius_m);

}  // namespace chicane
