// Takes a receiver's noise out of a trace, and leaves a clean one as it is.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

struct CleanTrace {
  std::vector<Position> places_m;  // Without those logged at a standstill.
  double smoothing_m = 0;          // The standard deviation of the blur, or 0 if it needed none.
};

/// The fixes are about evenly spaced in time. Heights are left as they are.
CleanTrace clean_trace(const std::vector<Position>& fixes_m);

}  // namespace chicane
