// Takes a receiver's noise out of a trace, and leaves a clean one as it is.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

/// Fixes that are farther apart than this, on average, do not show the shape of a corner.
inline constexpr double sparse_step_m = 60;

struct Trace {
  std::vector<Position> places_m;
  std::vector<double> times;      // Rising. In seconds, or in fixes if the log has no times.
  std::vector<double> gap_times;  // Of each last fix before the signal was lost.
  double smoothing_m = 0;         // The standard deviation of the blur, or 0 if it had none.
};

/// Without the fixes logged at a standstill. Heights are left as they are.
Trace clean_trace(const Trace& log);

}  // namespace chicane
