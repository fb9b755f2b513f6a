#pragma once

#include <cmath>

#include "shared/physics/world/frame.hpp"

namespace chicane {

/// For a time that a user gave, and that is in range.
inline Tick nearest_tick(double time_s) {
  return static_cast<Tick>(std::llround(time_s * ticks_per_second));
}

}  // namespace chicane
