#include "shared/formats/content/tracks/maps/road_graph.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "shared/base/random.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/maps/projection.hpp"

namespace chicane {
namespace {

class GraphBuilder {
 public:
  explicit GraphBuilder(const MapData& map) : map_(&map) {}

  RoadGraph graph;

  void add(const LinePiece& piece) {
    const MapLine& line = map_->lines[piece.line];
    const std::vector<GeoPoint>& points = line.points;
    const std::size_t first_node = node_at(points[piece.from]);
    const std::uint64_t signature = road_signature(*map_, piece);
    const auto [known, is_new] = edges_.try_emplace(signature, graph.edges.size());
    if (is_new) {
      const std::size_t last_node = node_at(points[piece.to]);
      graph.arcs_from[first_node].push_back(2 * graph.edges.size());
      graph.arcs_from[last_node].push_back(2 * graph.edges.size() + 1);
      graph.edges.push_back({.piece = piece,
                             .nodes = {first_node, last_node},
                             .inwards = {heading(points, piece.from, piece.to),
                                         heading(points, piece.to, piece.from)},
                             .length_m = piece_length_m(*map_, piece),
                             .signature = signature});
    }
    RoadEdge& edge = graph.edges[known->second];
    edge.lines.push_back(piece.line);
    if (line.one_way) {
      edge.one_way_from[edge.nodes[0] == first_node ? 0 : 1] = true;
    }
  }

 private:
  /// To the nearest point on the way to `towards` that is not the same one again.
  static Plan heading(const std::vector<GeoPoint>& points, std::size_t from, std::size_t towards) {
    std::size_t next = from;
    while (next != towards && point_key(points[next]) == point_key(points[from])) {
      next = towards > from ? next + 1 : next - 1;
    }
    return plan(project(points[next], points[from]));
  }

  std::size_t node_at(const GeoPoint& point) {
    const std::size_t node = nodes_.try_emplace(point_key(point), nodes_.size()).first->second;
    graph.arcs_from.resize(nodes_.size());
    return node;
  }

  const MapData* map_;
  std::map<std::uint64_t, std::size_t> nodes_;
  std::map<std::uint64_t, std::size_t> edges_;
};

bool repeats_point(const std::vector<GeoPoint>& points, std::size_t index) {
  return index > 0 && point_key(points[index]) == point_key(points[index - 1]);
}

}  // namespace

std::uint64_t point_key(const GeoPoint& point) {
  const auto steps = [](double angle_deg) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(nearest_whole(angle_deg * 1e7)));
  };
  return std::uint64_t{steps(point.x)} << 32U | steps(point.y);
}

std::uint64_t road_signature(const MapData& map, const LinePiece& piece) {
  const std::vector<GeoPoint>& points = map.lines[piece.line].points;
  std::uint64_t sum = 0;
  for (std::size_t i = piece.from; i < piece.to; ++i) {
    const std::uint64_t one = point_key(points[i]);
    const std::uint64_t other = point_key(points[i + 1]);
    const std::uint64_t mixed = Random(std::min(one, other)).next() ^ std::max(one, other);
    sum += one == other ? 0 : Random(mixed).next();
  }
  return sum;
}

double piece_length_m(const MapData& map, const LinePiece& piece) {
  const std::vector<GeoPoint>& points = map.lines[piece.line].points;
  double total_m = 0;
  for (std::size_t i = piece.from; i < piece.to; ++i) {
    total_m += length(plan(project(points[i + 1], points[i])));
  }
  return total_m;
}

RoadGraph make_road_graph(const MapData& map, const std::vector<std::uint32_t>& lines) {
  std::map<std::uint64_t, int> visits;
  for (const std::uint32_t line : lines) {
    const std::vector<GeoPoint>& points = map.lines[line].points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      visits[point_key(points[i])] += repeats_point(points, i) ? 0 : 1;
    }
  }
  GraphBuilder builder(map);
  for (const std::uint32_t line : lines) {
    const std::vector<GeoPoint>& points = map.lines[line].points;
    for (std::uint32_t from = 0, to = 1; to < points.size(); ++to) {
      const bool is_last = to + 1 == points.size();
      if (to == from + 1 && repeats_point(points, to)) {
        from = to;
      } else if (is_last || visits[point_key(points[to])] > 1) {
        builder.add({line, std::exchange(from, to), to});
      }
    }
  }
  return std::move(builder.graph);
}

std::vector<GeoPoint> loose_ends(const MapData& map, const RoadGraph& graph) {
  std::vector<GeoPoint> ends;
  for (const std::vector<RoadArc>& arcs : graph.arcs_from) {
    if (arcs.size() == 1) {
      const LinePiece& piece = graph.edges[arcs.front() / 2].piece;
      ends.push_back(map.lines[piece.line].points[arcs.front() % 2 == 0 ? piece.from : piece.to]);
    }
  }
  return ends;
}

}  // namespace chicane
