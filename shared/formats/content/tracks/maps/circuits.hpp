// Offers a map's laps to the user, and takes the one that they choose.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/formats/content/tracks/circuit.hpp"
#include "shared/formats/content/tracks/maps/map_laps.hpp"

namespace chicane {

/// Named edges are one circuit, with the number 0, since it is taken without being chosen.
Result<std::vector<Circuit>> describe_circuits(const MapData& map, double scale, ImportLog& log);

/// `wanted` is a number, a name or an id, or is empty if the map should have only one lap.
Result<MapLap> choose_lap(const MapData& map, const std::string& wanted, ImportLog& log);

struct NamedEdges {
  MapLap left;
  MapLap right;
};

/// Of a map that is two lines, with the words "left" and "right" in their names.
std::optional<NamedEdges> find_named_edges(const MapData& map);

struct LapPoint {
  GeoPoint point{};
  const MapLine* line = nullptr;
};

/// A joined lap starts at its westernmost point, so that the order of the file's lines leaves no
/// trace, and ends with that point again. Heights are 0 unless the whole lap has them.
std::vector<LapPoint> points_of(const MapData& map, const MapLap& lap);

}  // namespace chicane
