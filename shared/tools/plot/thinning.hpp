#pragma once

#include <span>
#include <vector>

#include "shared/tools/plot/svg.hpp"

namespace chicane {

/// Leaves out the points of a line that make no difference to its picture.
std::vector<Pixel> thinned(std::span<const Pixel> line);

}  // namespace chicane
