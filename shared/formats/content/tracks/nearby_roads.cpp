#include "shared/formats/content/tracks/nearby_roads.hpp"

#include <algorithm>

#include "shared/formats/content/tracks/curve.hpp"

namespace chicane {
namespace {

/// Two run-offs and half a road, so that the nine cells around an edge hold all that matters.
constexpr double cell_m = 2 * max_run_off_m + 10;

/// Several roads' worth. It keeps the cost linear for a line that is scribbled over one spot.
constexpr int most_nodes_per_cell = 200;

/// A road this far above or below is on a bridge.
constexpr double headroom_m = 6;

std::int64_t cell_of(Plan place) {
  constexpr double cells_per_row = 1 << 20;
  return static_cast<std::int64_t>(nearest_whole(place.y / cell_m) * cells_per_row +
                                   nearest_whole(place.x / cell_m));
}

/// The radius of the circle that touches an edge, and also a disc as wide as the other road.
double touching_radius_m(Plan edge, Plan outward, const RoadNode& other) {
  const Plan to_other = other.place - edge;
  const double disc_m = max(other.left_m, other.right_m);
  const double facing_m = dot(to_other, outward) + disc_m;
  return facing_m > 0 ? (dot(to_other, to_other) - square(disc_m)) / (2 * facing_m) : max_run_off_m;
}

}  // namespace

NearbyRoads::NearbyRoads(const std::vector<RoadNode>& road)
    : road_(&road), lap_m_(road.back().station_m + length(road.back().place - road.front().place)) {
  by_cell_.reserve(road.size());
  for (std::size_t i = 0; i < road.size(); ++i) {
    by_cell_.emplace_back(cell_of(road[i].place), i);
  }
  std::ranges::sort(by_cell_);
}

/// Within one corner, even a hairpin, the way round is less than twice the way across.
bool NearbyRoads::is_other_stretch(const RoadNode& node, const RoadNode& other) const {
  const double along_m = abs(other.station_m - node.station_m);
  return min(along_m, lap_m_ - along_m) > 2 * length(other.place - node.place) &&
         abs(other.height_m - node.height_m) < headroom_m;
}

double NearbyRoads::room_m(std::size_t index, Plan outward, double edge_m) const {
  const RoadNode& node = (*road_)[index];
  const Plan edge = node.place + outward * edge_m;
  double room_m = max_run_off_m;
  for (const double east_m : {-cell_m, 0.0, cell_m}) {
    for (const double north_m : {-cell_m, 0.0, cell_m}) {
      const std::int64_t cell = cell_of(edge + Plan{east_m, north_m});
      auto entry = std::ranges::lower_bound(by_cell_, std::pair{cell, std::size_t{0}});
      for (int seen = 0;
           seen < most_nodes_per_cell && entry != by_cell_.end() && entry->first == cell;
           ++seen, ++entry) {
        if (const RoadNode& other = (*road_)[entry->second]; is_other_stretch(node, other)) {
          room_m = min(room_m, touching_radius_m(edge, outward, other));
        }
      }
    }
  }
  return room_m;
}

}  // namespace chicane
