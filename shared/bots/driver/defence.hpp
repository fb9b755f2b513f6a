// Defending a place with one fair move: to the inside of the next corner, on the straight before
// it, while the attacker is still wholly behind.
#pragma once

#include <optional>

#include "shared/bots/driver/rival.hpp"

namespace chicane {

class Defence {
 public:
  /// The lane to defend, or 0. Call it at every survey, with the lane that the driver is taking.
  /// A driver who has had to leave the defended lane does not go back to it.
  float choose_lane(const Situation& now, const std::optional<Rival>& attacker, float lane);

 private:
  struct Corner {
    float apex_m;  // A station.
    float inside;  // A lane.
  };

  static std::optional<Corner> next_braking_corner(const Situation& now);

  std::optional<Corner> defended_;
};

}  // namespace chicane
