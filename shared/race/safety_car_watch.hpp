// Decides for the marshal when a stopped car needs the virtual safety car, and when that is over.
#pragma once

#include <optional>
#include <vector>

#include "shared/race/race.hpp"

namespace chicane {

/// A car calls the safety car once it has been stranded this long, so a quick spin does not.
inline constexpr Tick stranded_call_ticks = Tick{8} * ticks_per_second;
/// After this long it has only a yellow flag, so that one idle driver cannot hold up a whole race.
inline constexpr Tick stranded_limit_ticks = Tick{45} * ticks_per_second;
/// The least time for which the marshal's limit holds.
inline constexpr Tick least_safety_car_ticks = Tick{10} * ticks_per_second;
/// From the road's edge.
inline constexpr float near_road_m = 5;

class SafetyCarWatch {
 public:
  explicit SafetyCarWatch(const Scene& scene) : stranded_ticks_(scene.settings.seats) {}

  /// Call after every step of a race with flags. Returns the call for the next frame, if any.
  std::optional<Event> observe(const World& world, const Race& race);

  void restart();

 private:
  /// For each seat, since its car was last up to speed. So one stop makes only one call, even if
  /// race control ends it.
  std::vector<Tick> stranded_ticks_;
};

}  // namespace chicane
