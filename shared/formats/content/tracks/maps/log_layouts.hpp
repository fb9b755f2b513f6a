// Sorts the laps of a log by the way that they take, and ranks those of each layout.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/formats/content/tracks/maps/lap_shapes.hpp"

namespace chicane {

struct LogLayout {
  std::size_t lap_count = 0;
  std::vector<TraceLap> best;        // The cleanest laps. The most typical comes first.
  std::vector<LapPlaces> samples_m;  // Of all its laps of a usual length.
};

struct LogLayouts {
  std::vector<LogLayout> layouts;  // At least one. The longest comes first.
  std::vector<double> left_out_m;  // The length of each way that may be one more layout.
};

/// There is at least one lap.
LogLayouts sort_into_layouts(const LapPlaces& trace_m, const std::vector<TraceLap>& laps);

/// The mean distance between a lap's fixes.
inline double fix_spacing_m(const TraceLap& lap) {
  return lap.length_m / static_cast<double>(lap.last - lap.first + 1);
}

}  // namespace chicane
