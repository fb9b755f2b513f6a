// Says how many ticks of a real-time session are due.
#pragma once

#include <chrono>
#include <cstdint>
#include <utility>

#include "shared/net/transport.hpp"
#include "shared/time/fixed_step_clock.hpp"

namespace chicane {

struct DueTicks {
  std::uint32_t count = 0;
  /// How long ago the first of them fell due.
  Instant lateness{};
};

class TickScheduler {
 public:
  /// Every pacer's ticks fall on the same moments, so a thread with many rooms wakes once for all.
  explicit TickScheduler(Instant now) : read_at_(now) {
    constexpr Instant three_ticks = Instant(std::chrono::seconds(3)) / ticks_per_second;
    clock_.advance(now % three_ticks);
  }

  DueTicks take(Instant now) {
    const Instant lateness = now - next_tick_at();
    const Instant frame = now - std::exchange(read_at_, now);
    const DueTicks due{clock_.advance(frame), lateness};
    if (frame > FixedStepClock::longest_frame) {
      *this = TickScheduler(now);  // The time that was dropped would shift its moments.
    }
    return due;
  }

  Instant next_tick_at() const {
    const std::chrono::duration<double> left((1.0 - clock_.alpha()) / ticks_per_second);
    return read_at_ + std::chrono::ceil<Instant>(left);
  }

 private:
  FixedStepClock clock_;
  Instant read_at_;
};

}  // namespace chicane
