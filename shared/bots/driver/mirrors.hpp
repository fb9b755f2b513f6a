// The cars behind, and whether they are racing the driver or lapping it.
#pragma once

#include <array>
#include <optional>

#include "shared/bots/driver/rival.hpp"
#include "shared/race/race.hpp"

namespace chicane {

/// Each is the nearest of its kind that is close behind or alongside, and under way.
struct Pursuers {
  std::optional<Rival> attacker;  // On the same lap.
  std::optional<Rival> lapper;
};

/// A world counts no laps. Outside a race, the driver keeps count of who has gained one on it, and
/// a car that it sees for the first time is taken to be on the same lap.
class Mirrors {
 public:
  /// Call it at every survey. The race may be null.
  Pursuers look(const Situation& now, const Race* race);

 private:
  std::array<float, max_seats> leads_m_{};  // Of each seat's car, with whole laps.
};

}  // namespace chicane
