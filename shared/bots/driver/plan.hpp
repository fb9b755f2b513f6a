// The plan: three lines round the track, and how fast the car can take each.
//
// The racing line uses the whole road. The other two keep to a half each, so that two cars can
// take any corner side by side. A driver's lane is a blend of them: 1 is the left half, 0 the
// racing line and -1 the right half.
#pragma once

#include <vector>

#include "shared/bots/driver/handling.hpp"
#include "shared/physics/track/ribbon.hpp"

namespace chicane {

struct Waypoint {
  float offset_m = 0;
  Vec2 direction{};   // Seen from above.
  float stretch = 1;  // The line's length for each metre of station.
  Road road;
  float limit_mps = 0;  // The fastest from which every corner ahead can be made.
  float wingless_limit_mps = 0;
  float slippery_limit_mps = 0;  // With half of the grip.
  float aside = 0;               // From 0 on the racing line, which dries first, to 1 well off it.
};

/// Some of a line's waypoints, in a row that may pass the start line.
struct Window {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

[[gnu::always_inline]] inline Waypoint blend(const Waypoint& a, const Waypoint& b, float share) {
  return {.offset_m = lerp(a.offset_m, b.offset_m, share),
          .direction = lerp(a.direction, b.direction, share),
          .stretch = lerp(a.stretch, b.stretch, share),
          .road = {.turn_per_m = lerp(a.road.turn_per_m, b.road.turn_per_m, share),
                   .dip_per_m = lerp(a.road.dip_per_m, b.road.dip_per_m, share),
                   .sky = lerp(a.road.sky, b.road.sky, share),
                   .grip = lerp(a.road.grip, b.road.grip, share)},
          .limit_mps = lerp(a.limit_mps, b.limit_mps, share),
          .wingless_limit_mps = lerp(a.wingless_limit_mps, b.wingless_limit_mps, share),
          .slippery_limit_mps = lerp(a.slippery_limit_mps, b.slippery_limit_mps, share)};
}

/// A station is not negative, and may lie beyond the end of the lap.
struct DrivingPlan {
  Handling whole;
  Handling wingless;
  float spacing_m = 0;                 // Of station, from one waypoint to the next.
  std::vector<CrossSection> sections;  // One for each waypoint.
  std::vector<Waypoint> left;
  std::vector<Waypoint> racing;
  std::vector<Waypoint> right;

  /// Always inlined, so that a caller pays only for the fields that it reads.
  [[gnu::always_inline]] Waypoint at(float station_m, float lane) const {
    const float steps = station_m / spacing_m;
    const auto whole_steps = static_cast<std::uint32_t>(steps);
    const float share = steps - static_cast<float>(whole_steps);
    const std::uint32_t from = wrapped(whole_steps);
    const std::uint32_t to = wrapped(from + 1);
    const Waypoint on_line = blend(racing[from], racing[to], share);
    if (lane == 0) {
      return on_line;
    }
    const std::vector<Waypoint>& side = lane > 0 ? left : right;
    Waypoint point = blend(on_line, blend(side[from], side[to], share), abs(lane));
    point.aside = min(4 * abs(lane), 1);
    return point;
  }

  const CrossSection& section_near(float station_m) const {
    const float half_a_step_on = station_m / spacing_m + 0.5F;
    return sections[wrapped(static_cast<std::uint32_t>(half_a_step_on))];
  }

  std::uint32_t wrapped(std::uint32_t index) const {
    const auto count = static_cast<std::uint32_t>(racing.size());
    return index < count ? index : index % count;
  }
};

}  // namespace chicane
