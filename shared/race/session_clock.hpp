// The clock that results, reports and the viewer show. It reads 0 when the countdown ends.
#pragma once

#include "shared/race/lap_timer.hpp"
#include "shared/race/race_settings.hpp"

namespace chicane {

/// At a tick of a session that a server runs.
constexpr Microseconds session_time_at(Tick tick) {
  return time_at(tick) - time_at(race_countdown_ticks);
}

}  // namespace chicane
