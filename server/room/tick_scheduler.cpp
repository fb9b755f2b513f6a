#include "server/room/tick_scheduler.hpp"

#include <chrono>
#include <utility>

namespace chicane {
namespace {

/// A stepped session that waits for nobody stops this often, to let its thread do other work.
constexpr std::uint32_t max_stepped_ticks_per_update = 64;

/// False if the session had to stop sooner.
bool run_ticks(Session& session, std::uint32_t ticks) {
  while (ticks > 0 && session.advance()) {
    --ticks;
  }
  return ticks == 0;
}

}  // namespace

TickScheduler::TickScheduler(Instant now) : read_at_(now) {
  // The fewest ticks that are a whole number of nanoseconds.
  constexpr Instant three_ticks = Instant(std::chrono::seconds(3)) / ticks_per_second;
  clock_.advance(now % three_ticks);
}

DueTicks TickScheduler::advance(Session& session, Pace pace, Instant now) {
  if (pace == Pace::stepped) {
    return {.next_at = run_ticks(session, max_stepped_ticks_per_update) ? now : never};
  }
  const DueTicks due = read_clock(now);
  run_ticks(session, due.count);
  return due;
}

DueTicks TickScheduler::read_clock(Instant now) {
  const Instant lateness = now - next_tick_at();
  const Instant frame = now - std::exchange(read_at_, now);
  const std::uint32_t count = clock_.advance(frame);
  if (frame > FixedStepClock::longest_frame) {
    *this = TickScheduler(now);  // The time that was dropped would shift its moments.
  }
  return {count, lateness, next_tick_at()};
}

Instant TickScheduler::next_tick_at() const {
  const std::chrono::duration<double> left((1.0 - clock_.alpha()) / ticks_per_second);
  return read_at_ + std::chrono::ceil<Instant>(left);
}

}  // namespace chicane
