// The closed laps of a map: its lines that are whole laps, and those that join into one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/formats/content/tracks/maps/outing.hpp"
#include "shared/formats/content/tracks/maps/road_graph.hpp"
#include "shared/formats/content/tracks/track_options.hpp"

namespace chicane {

struct MapLap {
  /// A line that is a whole lap has its place in the file, from 1. Joined laps, and a log's
  /// further layouts, take the numbers that are left, the longest first.
  std::size_t number = 0;
  std::string name;
  double length_m = 0;
  std::vector<LinePiece> pieces;
  std::optional<OutingLap> cut;  // In place of the points of its one piece.
  bool joined = false;
  bool one_way = false;
  /// A building or a pit lane may be closed too. It is taken only if it is asked for.
  bool offered = true;
  /// It was chosen among several, and its name does not tell it from them.
  bool needs_number = false;
};

/// In the order of their numbers. At least one is offered.
Result<std::vector<MapLap>> find_map_laps(const MapData& map, ImportLog& log);

}  // namespace chicane
