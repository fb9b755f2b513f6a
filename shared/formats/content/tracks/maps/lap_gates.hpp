// Cuts a trace into laps, at a gate across the road that it passes again and again.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/formats/content/tracks/maps/gps_noise.hpp"

namespace chicane {

/// Laps of one layout differ in length by less than this share.
inline constexpr double lap_length_spread = 0.03;

/// From the least harmful to the most.
enum class LapFlaw { none, lost_signal, stop };

/// From one crossing of the gate to the next.
struct TraceLap {
  std::size_t first = 0;  // The trace's points between the two.
  std::size_t last = 0;
  Position drift_m{};  // From where it enters the gate to where it comes back.
  Position entry_m{};
  double length_m = 0;
  LapFlaw flaw = LapFlaw::none;
  std::size_t slow_passes = 0;  // In it, or just before or after it.
};

struct TraceLaps {
  std::vector<TraceLap> laps;
  bool repeats = false;    // Whether any two are of about one length.
  bool has_stops = false;  // Anywhere in the trace.
  /// Whether the trace only runs on a little past its start, and is otherwise that one lap.
  bool is_whole_trace = false;
  /// Or else the road may only have come back beside itself.
  bool is_certain = false;
};

/// It tries gates all along the trace, and takes the one that gives the most clean laps that are
/// alike. Such a gate is away from the pits, and on the road that all layouts share.
TraceLaps cut_into_laps(const Trace& trace);

}  // namespace chicane
