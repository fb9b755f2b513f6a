// The clock that results, reports and the viewer show. It reads 0 when the countdown ends.
#pragma once

#include "shared/race/lap_timer.hpp"

namespace chicane {

/// Before each practice, qualifying and race that a server runs.
inline constexpr Tick countdown_ticks = Tick{3} * ticks_per_second;

/// At a tick of such a session.
constexpr Microseconds session_time_at(Tick tick) {
  return time_at(tick) - time_at(countdown_ticks);
}

}  // namespace chicane
