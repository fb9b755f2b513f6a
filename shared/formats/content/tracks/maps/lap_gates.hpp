// Cuts a trace into laps, at a gate across the road that it passes again and again.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

/// From one crossing of the gate to the next.
struct TraceLap {
  std::size_t first = 0;  // The trace's points between the two.
  std::size_t last = 0;
  Position drift_m{};  // From where it enters the gate to where it comes back.
  Position entry_m{};
  double length_m = 0;
};

struct TraceLaps {
  std::vector<TraceLap> usual;  // Those of about the median length.
  std::size_t count = 0;        // With the others, such as those through the pits.
  /// Whether the trace only runs on a little past its start, and is otherwise that one lap.
  bool is_whole_trace = false;
  /// Or else the road may only have come back beside itself.
  bool is_certain = false;
};

/// It tries gates all along the trace, and takes the one that gives the most laps that are alike.
TraceLaps cut_into_laps(const std::vector<Position>& trace_m);

}  // namespace chicane
