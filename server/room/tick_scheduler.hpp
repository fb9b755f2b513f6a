// Paces a session: it runs the ticks that are due.
#pragma once

#include <cstdint>

#include "server/room/session.hpp"
#include "shared/time/fixed_step_clock.hpp"

namespace chicane {

struct DueTicks {
  /// By the clock, and so none at stepped pace.
  std::uint32_t count = 0;
  /// How long ago the first of them fell due.
  Instant lateness{};
  /// When there are more to run, unless an input comes first.
  Instant next_at = never;
};

class TickScheduler {
 public:
  /// The ticks of all schedulers fall on the same moments, so a thread wakes once for all its
  /// rooms.
  explicit TickScheduler(Instant now);

  DueTicks advance(Session& session, Pace pace, Instant now);
  Instant next_tick_at() const;

 private:
  DueTicks read_clock(Instant now);

  FixedStepClock clock_;
  Instant read_at_;
};

}  // namespace chicane
