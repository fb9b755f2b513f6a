// The plan: three lines round the track, and how fast the car can take each.
//
// The racing line uses the whole road. The other two keep to a half each, so that two cars can
// take any corner side by side. A driver's lane is a blend of them: 1 is the left half, 0 the
// racing line and -1 the right half.
#pragma once

#include <vector>

#include "shared/bots/driver/handling.hpp"
#include "shared/physics/track/track.hpp"

namespace chicane {

struct Waypoint {
  float offset_m = 0;
  Vec2 direction{};   // Seen from above.
  float stretch = 1;  // The line's length for each metre of station.
  Road road;
  float limit_mps = 0;  // The fastest from which every corner ahead can be made.
  float wingless_limit_mps = 0;
  float slippery_limit_mps = 0;  // With half of the grip.
};

struct DrivingPlan {
  Handling whole;
  Handling wingless;
  float spacing_m = 0;  // Of station, from one waypoint to the next.
  std::vector<Waypoint> left;
  std::vector<Waypoint> racing;
  std::vector<Waypoint> right;

  /// The station is not negative, and may lie beyond the end of the lap.
  Waypoint at(float station_m, float lane) const;
};

}  // namespace chicane
