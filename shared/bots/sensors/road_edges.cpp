#include "shared/bots/sensors/road_edges.hpp"

#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

/// A cross-section that lies closer to the car than this is passed over, since rounding could put
/// it on the wrong side of a ray that points straight at the edge.
constexpr float least_stride_m = 0.02F;

}  // namespace

RoadEdges::RoadEdges(const Track& track)
    : lap_points_(track.segment_count()),
      x_m_(std::size_t{4} * (lap_points_ + overlap)),
      y_m_(x_m_.size()),
      points_m_(x_m_.size()) {
  const FloatEnvironment environment;
  const auto put = [&](std::uint32_t point, const TrackSegment& node, float offset_m) {
    const Vec2 place_m = node.centre_m + left_of(node.forward) * offset_m;
    x_m_[point] = place_m.x;
    y_m_[point] = place_m.y;
    points_m_[point] = place_m;
  };
  const std::uint32_t run = lap_points_ + overlap;
  std::uint32_t ahead = 0;
  std::uint32_t behind = 0;
  for (std::uint32_t i = 0; i < run; ++i) {
    put(i, track.segment(ahead), track.segment(ahead).left_road_m);
    put(run + i, track.segment(behind), -track.segment(behind).right_road_m);
    put(2 * run + i, track.segment(ahead), -track.segment(ahead).right_road_m);
    put(3 * run + i, track.segment(behind), track.segment(behind).left_road_m);
    ahead = track.next(ahead);
    behind = track.previous(behind);
  }
}

EdgeWalks RoadEdges::walks_from(const Bearings& car) const {
  const auto walk = [&](std::uint32_t first, std::uint32_t passed, float to_next_m) {
    return EdgeWalk{first + passed + (to_next_m < least_stride_m ? 1 : 0), first + lap_points_};
  };
  const std::uint32_t run = lap_points_ + overlap;
  return {.x_m = x_m_.data(),
          .y_m = y_m_.data(),
          .points_m = points_m_.data(),
          .lap_points = lap_points_,
          .to_right = 2 * run,
          .forwards = walk(0, car.place.segment, car.to_next_node_m),
          .backwards = walk(run, lap_points_ - 1 - car.place.segment, car.past_node_m)};
}

}  // namespace chicane
