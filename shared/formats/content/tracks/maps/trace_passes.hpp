// Where a trace passes the same place again, and where the car was held up.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/formats/content/tracks/maps/gps_noise.hpp"

namespace chicane {

/// The trace goes through a gate, in the step from the point `step` to the next.
struct Pass {
  std::size_t step = 0;
  double share = 0;
  Position place_m{};
  double station_m = 0;  // Along the trace.
  double aside_m = 0;    // From the middle of the gate.
};

struct TracePasses {
  double length_m = 0;
  /// The passes through each of the gates that stand all along the trace, from its start on.
  std::vector<std::vector<Pass>> gates;
  /// These are stations, in order.
  std::vector<double> stops_m;
  std::vector<double> lost_signals_m;
  std::vector<double> slow_m;  // Far slower than on another pass, as in a pit lane.
};

TracePasses find_passes(const Trace& trace);

/// The stations are in order.
std::size_t count_between(const std::vector<double>& stations_m, double from_m, double to_m);

}  // namespace chicane
