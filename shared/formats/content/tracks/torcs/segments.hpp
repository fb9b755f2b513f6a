// The road of a TORCS track, cut into the same steps that TORCS cuts it into. A corner whose radius
// changes is a chain of arcs there, and laps close only if it is the same chain here.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/formats/content/tracks/sections.hpp"
#include "shared/formats/content/tracks/torcs/params.hpp"

namespace chicane {

inline constexpr std::size_t max_torcs_segments = 10'000;
inline constexpr std::size_t max_torcs_steps = 200'000;

struct EdgeHeights {
  double left_m = 0;
  double right_m = 0;
};

struct TorcsSegment {
  ParamSection source;
  std::vector<Section> steps;
  std::vector<EdgeHeights> heights;  // Where each step begins, and where the last ends.
};

/// `main` is the section "Main Track", and `list` the one in it that has the segments.
Result<std::vector<TorcsSegment>> read_torcs_segments(const ParamSection& main,
                                                      const ParamSection& list, double width_m);

}  // namespace chicane
