#include "shared/bots/sensors/bearings.hpp"

#include "shared/physics/math/lanes.hpp"

namespace chicane {

CHICANE_FLATTEN Bearings take_bearings(const Track& track, const CarState& car) {
  const TrackSegment& segment = track.segment(car.place.segment);
  const float past_node_m = car.place.station_m - segment.station_m;
  const float share = saturate(past_node_m / segment.length_m);
  const Axes<float> axes = axes_of(car.body.orientation);
  const Vec2 road_forward = normalised(lerp(segment.forward, segment.next_forward, share));
  // A car that stands on its nose points nowhere.
  const Vec2 level = plan(axes.forward);
  const Vec2 nose = dot(level, level) > 1e-12F ? normalised(level) : road_forward;
  const float left_m = segment.left_road_m + segment.left_road_change_m * share;
  const float right_m = segment.right_road_m + segment.right_road_change_m * share;
  // In lanes it takes no branch, and the signs here are a toss-up.
  const Real heading_rad = atan2<Real>(cross(road_forward, nose), dot(road_forward, nose));
  return {.place = car.place,
          .past_node_m = past_node_m,
          .to_next_node_m = segment.length_m - past_node_m,
          .position_m = plan(vector_cast<float>(car.body.position_m)),
          .nose = nose,
          .road_forward = road_forward,
          .heading_rad = value_of(heading_rad, 0),
          .left_edge_m = left_m - car.place.offset_m,
          .right_edge_m = right_m + car.place.offset_m,
          .velocity_mps = to_local(axes, car.body.velocity_mps)};
}

}  // namespace chicane
