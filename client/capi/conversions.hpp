// Between a world and the structs of chicane.h. Local worlds and live ones both pass through here,
// which is why a bot cannot tell them apart.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/capi/chicane.h"
#include "shared/bots/sensors/range_finders.hpp"
#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

class SensorSet {
 public:
  /// Null gives the default ones.
  static SensorSet make(const chicane_sensors* chosen);

  /// The seat has a car in it.
  void read(const World& world, std::uint32_t seat, chicane_observation& observation) const;

 private:
  SensorSet(const RangeFinders& finders, std::vector<float> road_ahead_m)
      : finders_(finders), road_ahead_m_(std::move(road_ahead_m)) {}

  RangeFinders finders_;
  std::vector<float> road_ahead_m_;
};

/// What the rules say of a car.
struct Score {
  double distance_m = 0;
  std::optional<Lap> last_lap;
  std::optional<Microseconds> best_lap_us;
  std::uint32_t position = 1;
};

chicane_progress progress_of(const World& world, std::uint32_t seat, const Score& score);

Status check_action(const chicane_action& action);
void require_action_ticks(std::uint32_t ticks);

/// The action passes `check_action`.
Input input_of(const chicane_action& action);

}  // namespace chicane
