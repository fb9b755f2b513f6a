// The two edges of a road, laid out so that a vector of lanes loads a run of their points.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/bots/sensors/bearings.hpp"

namespace chicane {

/// A walk along the road, in either direction. Left and right are those of the walker. The numbers
/// are indices into the arrays of an `EdgeWalks`, of points on the left edge.
struct EdgeWalk {
  std::uint32_t passed;   // The last that lies behind the walker.
  std::uint32_t lap_end;  // From here on, the points of the lap come round again.
};

struct EdgeWalks {
  const float* x_m;
  const float* y_m;
  const Vec2* points_m;  // The same again, so that one load has both ends of a stretch of edge.
  std::uint32_t lap_points;
  std::uint32_t to_right;  // From a point's index to that of its partner on the right edge.
  EdgeWalk forwards;
  EdgeWalk backwards;
};

class RoadEdges {
 public:
  /// How many points can be read beyond a `lap_end`.
  static constexpr std::uint32_t overlap = 48;

  explicit RoadEdges(const Track& track);

  EdgeWalks walks_from(const Bearings& car) const;

 private:
  std::uint32_t lap_points_;
  // The left edge forwards and then backwards, and the right edge in the same manner.
  std::vector<float> x_m_;
  std::vector<float> y_m_;
  std::vector<Vec2> points_m_;
};

}  // namespace chicane
