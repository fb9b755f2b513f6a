// A ghost's lap as time and speed over distance, for comparing one lap with another.
#pragma once

#include <vector>

#include "shared/formats/replay/replay.hpp"

namespace chicane {

struct TracePoint {
  double station_m = 0;
  double time_s = 0;  // Since the start of the lap.
  double speed_mps = 0;
};

class LapTrace {
 public:
  /// `lap` is the one that re-simulating the ghost gave.
  static Result<LapTrace> of(const Replay& ghost, const Lap& lap);

  /// When the car first reached a station, and how fast it was going.
  TracePoint at(double station_m) const;

 private:
  LapTrace() = default;

  std::vector<TracePoint> points_;  // From line to line, with rising stations.
};

}  // namespace chicane
