// Finds the closed laps of a road graph, in a bounded number of steps.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "shared/formats/content/tracks/maps/road_graph.hpp"

namespace chicane {

inline constexpr std::size_t max_joined_laps = 1'000;
inline constexpr std::size_t max_lap_search_steps = 4'000'000;

/// It passes no junction twice.
struct RoadLoop {
  std::vector<LinePiece> pieces;
  double length_m = 0;
  std::uint64_t signature = 0;
  bool one_way = false;  // If not, it runs the way that most of it was drawn.
};

/// The loops over the edges that are `open`. Each step is taken from `steps_left`. It gives nothing
/// if those run out, or if there are more than `max_joined_laps`.
std::optional<std::vector<RoadLoop>> find_loops(const RoadGraph& graph, std::vector<bool> open,
                                                std::size_t& steps_left);

}  // namespace chicane
