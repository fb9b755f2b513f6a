// The strategist learns what the car's laps cost, and makes the calls.
#pragma once

#include <optional>

#include "shared/bots/driver/situation.hpp"
#include "shared/bots/driver/strategy.hpp"
#include "shared/race/race.hpp"

namespace chicane {

/// Only for a world with an `Endurance`. The race may be null.
class Strategist {
 public:
  /// The fuel and the tyres to start with.
  PitRequest choose_start(const Situation& now, const Race* race) const;

  /// Call it at every survey.
  void watch(const Situation& now, float since_last_s);

  /// What to come in for, if anything. Call it once a lap, at the same place.
  std::optional<PitRequest> make_call(const Situation& now, const Race* race);

 private:
  /// Since the last call.
  struct LapLog {
    float dry_s = 0;  // Each moment counts as it would have with all of the grip.
    float burnt_before_kg = 0;
    bool is_racing_lap = false;  // It is whole, and has had no pit lane and no safety car.
  };

  void end_lap(const Situation& now);
  Costs count_costs(const Situation& now, const Race* race) const;

  LapLog lap_;
  std::optional<float> best_lap_s_;
  float most_lap_fuel_kg_ = 0;
  // All the wear of the most worn tyre, and the laps that would have caused it on dry mediums.
  float wear_ = 0;
  float wearing_laps_ = 0;
  std::optional<float> last_wear_;
};

}  // namespace chicane
