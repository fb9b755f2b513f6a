// Decides when a room's next session starts.
#pragma once

#include <chrono>
#include <optional>

#include "server/room/membership.hpp"
#include "server/room/programme.hpp"

namespace chicane {

/// Between real-time sessions, to read the result.
inline constexpr std::chrono::seconds intermission{5};
/// Once most drivers are ready, the rest can hold the start for this long.
inline constexpr std::chrono::seconds straggler_limit{60};

/// After a restart in mid-season, the drivers of the last session get this long to come back.
inline constexpr std::chrono::seconds regulars_limit{60};

class StartScheduler {
 public:
  /// A session has ended, or has been skipped.
  void rest(Pace pace, Instant now);
  /// A session has been stopped for drivers who are waiting, and has no result to read.
  void gather();
  /// An admin's word lifts every hold on the next session, if it has a car.
  void give_go() { go_ = true; }

  /// When to start if nothing changes, which may be `never`. Ask whenever something has.
  Instant start_time(const RoomSettings& settings, const Programme& programme,
                     const DriverCounts& drivers, Instant now);
  Hold hold() const { return hold_; }

 private:
  Hold find_hold(const RoomSettings& settings, const Programme& programme,
                 const DriverCounts& drivers, Instant now) const;

  Hold hold_ = Hold::none;
  bool go_ = false;
  Instant not_before_ = Instant::min();
  std::optional<Instant> start_at_;
  Instant stragglers_until_ = never;
  /// Only the room's first session waits for them.
  std::optional<Instant> regulars_until_;
  bool has_run_ = false;
  bool stands_by_ = false;
};

}  // namespace chicane
