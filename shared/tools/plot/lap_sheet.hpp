#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/physics/math/vector.hpp"

namespace chicane {

struct LapSketch {
  std::string caption;
  std::vector<Vector2<double>> line_m;  // Closed, with y to the north. It has at least one point.
};

/// A whole SVG file: a small map of each lap, with an arrow for its direction.
std::string draw_lap_sheet(std::string_view title, std::span<const LapSketch> laps);

}  // namespace chicane
