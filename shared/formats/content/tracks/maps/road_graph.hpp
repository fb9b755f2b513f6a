// A map's lines as a graph: cut wherever they meet, and joined there.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/formats/content/tracks/maps/map_data.hpp"

namespace chicane {

/// A run of a line's points. `to` is the lesser if it is driven backwards.
struct LinePiece {
  std::uint32_t line = 0;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
};

/// Points are one if they agree to 1e-7 degrees, which is OpenStreetMap's own precision.
std::uint64_t point_key(const GeoPoint& point);

/// Adds up over pieces, and is the same for the same road, however it is cut up or turned round.
std::uint64_t road_signature(const MapData& map, const LinePiece& piece);

double piece_length_m(const MapData& map, const LinePiece& piece);

/// Each pair is for the end where the piece was begun, and for the other.
struct RoadEdge {
  LinePiece piece;
  std::vector<std::uint32_t> lines;  // More than one where lines lie on each other.
  std::array<std::size_t, 2> nodes{};
  std::array<Plan, 2> inwards{};  // The direction in which it is entered.
  std::array<bool, 2> one_way_from{};
  double length_m = 0;
  std::uint64_t signature = 0;

  bool may_enter_at(std::size_t end) const { return one_way_from[end] || !one_way_from[1 - end]; }
};

/// Twice an edge's index, plus the end at which it is entered.
using RoadArc = std::size_t;

struct RoadGraph {
  std::vector<RoadEdge> edges;
  std::vector<std::vector<RoadArc>> arcs_from;  // By node, and whether or not they may be driven.
};

RoadGraph make_road_graph(const MapData& map, const std::vector<std::uint32_t>& lines);

/// The places where a road ends without meeting another.
std::vector<GeoPoint> loose_ends(const MapData& map, const RoadGraph& graph);

}  // namespace chicane
