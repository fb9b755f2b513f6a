// From a world to the readings of chicane.h. Local worlds and live ones both pass through here,
// which is why a bot cannot tell them apart.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/capi/chicane.h"
#include "shared/bots/sensors/range_finders.hpp"
#include "shared/bots/sensors/road_survey.hpp"
#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

// The physics has no limit for these two, so their sensors do. No car reaches it by driving.
inline constexpr float max_sensed_rpm = 100'000;
inline constexpr float max_sensed_wheel_mps = 1000;

/// A seat that has a car in it, and where its readings go.
struct Viewpoint {
  const World* world;
  std::uint32_t seat;
  chicane_observation* seen;
};

class SensorSet {
 public:
  /// Null gives the default ones.
  static SensorSet make(const chicane_sensors* chosen);

  /// For up to `max_sensing_cars` on the survey's track. It writes only the fields of version 1.
  void read(const RoadSurvey& survey, std::span<const Viewpoint> viewpoints) const;

  std::span<const float> range_angles_rad() const { return range_angles_rad_; }
  std::span<const float> road_ahead_m() const { return road_ahead_m_; }

 private:
  SensorSet(const RangeFinders& finders, std::span<const float> angles_rad,
            std::span<const float> ahead_m)
      : finders_(finders),
        range_angles_rad_(angles_rad.begin(), angles_rad.end()),
        road_ahead_m_(ahead_m.begin(), ahead_m.end()) {}

  RangeFinders finders_;
  std::vector<float> range_angles_rad_;
  std::vector<float> road_ahead_m_;
};

/// What the rules say of a car.
struct Score {
  double distance_m = 0;
  std::optional<Lap> last_lap;
  std::optional<Microseconds> best_lap_us;
  std::uint32_t position = 1;
};

/// Since the start; negative in a countdown.
double race_time_s(const World& world);

chicane_progress progress_of(const World& world, std::uint32_t seat, const Score& score);

}  // namespace chicane
