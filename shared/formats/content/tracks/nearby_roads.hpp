// Finds the stretches of road that run beside or across each other. The simulation keeps them
// apart anyway; this is so that one's barrier is not seen standing on the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "shared/formats/content/tracks/roadside.hpp"

namespace chicane {

class NearbyRoads {
 public:
  /// The road must outlive this.
  explicit NearbyRoads(const std::vector<RoadNode>& road);

  /// How far one can go from a node's edge before another stretch's edge is the nearer.
  /// At most `max_run_off_m`; negative where the two overlap.
  double room_m(std::size_t index, Plan outward, double edge_m) const;

 private:
  bool is_other_stretch(const RoadNode& node, const RoadNode& other) const;

  const std::vector<RoadNode>* road_;
  double lap_m_;
  std::vector<std::pair<std::int64_t, std::size_t>> by_cell_;
};

}  // namespace chicane
