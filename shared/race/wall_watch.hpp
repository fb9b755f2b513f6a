// Whether a lap touched a wall. A wall can slow and turn a car harder than its tyres can, so a
// leaderboard ranks such laps below clean ones.
#pragma once

#include <optional>

#include "shared/race/lap_timer.hpp"

namespace chicane {

class WallWatch {
 public:
  /// Call after every step, with the world's new tick.
  void observe(const CarState& car, Tick tick) {
    if (car.is(CarFlag::hit_barrier)) {
      last_touch_ = tick;
    }
  }

  /// For a lap that the last step ended.
  bool touched_in(const Lap& lap) const {
    return last_touch_ && time_at(*last_touch_) >= lap.start_us;
  }

 private:
  std::optional<Tick> last_touch_;
};

}  // namespace chicane
