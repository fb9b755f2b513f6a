#include "server/room/tick_scheduler.hpp"

#include <algorithm>
#include <utility>

namespace chicane {
namespace {

/// A stepped session that waits for nobody stops this often, to let its thread do other work.
constexpr std::uint32_t max_stepped_ticks_per_update = 64;

/// After a longer stall the session falls behind, where catching up would prolong the stall.
constexpr auto longest_catch_up = std::chrono::floor<TickBatches>(std::chrono::milliseconds(100));

/// False if the session had to stop sooner.
bool run_ticks(Session& session, std::uint32_t ticks) {
  while (ticks > 0 && session.advance()) {
    --ticks;
  }
  return ticks == 0;
}

}  // namespace

DueTicks TickScheduler::advance(Session& session, Pace pace, Instant now) {
  if (pace == Pace::stepped) {
    return {.next_at = run_ticks(session, max_stepped_ticks_per_update) ? now : never};
  }
  const DueTicks due = read_clock(now);
  run_ticks(session, due.count);
  return due;
}

DueTicks TickScheduler::read_clock(Instant now) {
  if (std::exchange(owes_first_batch_, false)) {
    return {.count = frames_per_message, .next_at = next_batch_at()};
  }
  const Instant lateness = now - next_batch_at();
  const TickBatches latest = std::max(std::chrono::floor<TickBatches>(now), last_batch_);
  const TickBatches due =
      std::min<TickBatches>(latest - std::exchange(last_batch_, latest), longest_catch_up);
  return {static_cast<std::uint32_t>(due.count() * frames_per_message), lateness, next_batch_at()};
}

Instant TickScheduler::next_batch_at() const {
  return std::chrono::ceil<Instant>(last_batch_ + TickBatches(1));
}

}  // namespace chicane
