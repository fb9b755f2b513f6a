// Where a car stands on the road, and which way it points. The other sensors start from this.
//
// Sensors see the track from above, along the ribbon, so a road that crosses or runs beside the
// car's own is not seen. They allocate nothing, and under a `FloatEnvironment` they give the same
// bits on every machine.
#pragma once

#include "shared/physics/track/track.hpp"
#include "shared/physics/vehicle/car_state.hpp"

namespace chicane {

struct Bearings {
  TrackPoint place;
  float past_node_m = 0;  // Along the centre line, from the ends of its segment.
  float to_next_node_m = 0;
  Vec2 position_m{};
  Vec2 nose{};             // A unit vector, seen from above.
  Vec2 road_forward{};     // The same for the centre line.
  float heading_rad = 0;   // From the road's direction to the nose, -pi to pi, positive leftwards.
  float left_edge_m = 0;   // From the car's centre to the road's edge; negative once beyond it.
  float right_edge_m = 0;  // Kerbs lie outside the edges.
  Vec3 velocity_mps{};     // Along the body's own axes.

  bool is_on_road() const { return left_edge_m >= 0 && right_edge_m >= 0; }

  /// 0 in the middle of the road, 1 at its left edge and -1 at its right.
  float track_position() const {
    return (right_edge_m - left_edge_m) / (right_edge_m + left_edge_m);
  }

  /// A level vector of the world as the driver sees it: x ahead, and y to the left.
  Vec2 seen(Vec2 vector) const { return {dot(nose, vector), cross(nose, vector)}; }
};

/// The car must be present.
Bearings take_bearings(const Track& track, const CarState& car);

}  // namespace chicane
