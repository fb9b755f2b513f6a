// Slowing for a yellow flag, and for the virtual safety car.
#pragma once

#include "shared/bots/driver/rival.hpp"
#include "shared/race/flags.hpp"

namespace chicane {

constexpr bool forbids_passing(Flag flag) {
  return flag == Flag::yellow || flag == Flag::safety_car;
}

/// The speed that a flag allows in a lane.
float cautious_speed_mps(const Situation& now, Flag flag, float lane);

/// Whether a car is in such trouble that it may be passed under any flag.
bool is_in_trouble(const Situation& now, const Rival& rival);

}  // namespace chicane
