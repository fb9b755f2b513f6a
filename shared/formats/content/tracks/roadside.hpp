// Places the kerbs, the run-off and the barrier on one side of the road.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

enum class Side { left, right };

/// The road at one of the track's nodes.
struct RoadNode {
  Plan place{};
  double station_m = 0;
  double height_m = 0;
  double bank = 0;
  double left_m = 0;
  double right_m = 0;
  double roughness_m = 0;
  const Stretch* stretch = nullptr;

  double width_m(Side side) const { return side == Side::left ? left_m : right_m; }
};

struct LaidSide {
  std::vector<NodeSide> nodes;
  std::vector<double> narrowed_at_m;  // Where the road gave way to keep a corner from folding.
};

LaidSide lay_side(const std::vector<RoadNode>& road, Side side);

}  // namespace chicane
