// Paces a session: it runs the ticks that are due.
//
// In real time they fall due in batches, each of which fills one Frames message. No client could
// see a frame any sooner, so sealing it sooner would only cost a wake-up and shut out more inputs.
#pragma once

#include <chrono>
#include <cstdint>

#include "server/room/session.hpp"

namespace chicane {

using TickBatches =
    std::chrono::duration<std::int64_t, std::ratio<frames_per_message, ticks_per_second>>;

struct DueTicks {
  /// By the clock, and so none at stepped pace.
  std::uint32_t count = 0;
  /// How long ago the first batch of them fell due.
  Instant lateness{};
  /// When there are more to run, unless an input comes first.
  Instant next_at = never;
};

class TickScheduler {
 public:
  /// The batches of all schedulers fall on the same moments, the whole numbers of `TickBatches`.
  /// So a thread wakes once for all its rooms.
  explicit TickScheduler(Instant now) : last_batch_(std::chrono::floor<TickBatches>(now)) {}

  /// Its first batch is run at once, so that nobody ever sees a session whose cars have yet to
  /// join. The second waits until the time of both has passed, so that no session outruns the
  /// clock.
  static TickScheduler for_new_session(Instant now) {
    TickScheduler scheduler(now);
    scheduler.last_batch_ = std::chrono::ceil<TickBatches>(now) + TickBatches(1);
    scheduler.owes_first_batch_ = true;
    return scheduler;
  }

  DueTicks advance(Session& session, Pace pace, Instant now);

 private:
  DueTicks read_clock(Instant now);
  Instant next_batch_at() const;

  TickBatches last_batch_;
  bool owes_first_batch_ = false;
};

}  // namespace chicane
