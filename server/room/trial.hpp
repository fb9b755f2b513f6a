// One driver's laps in one car, in a time trial. Each of its runs is a heat of its own.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "server/room/session.hpp"
#include "shared/race/wall_watch.hpp"

namespace chicane {

/// A trial lists this many laps in its results. It counts the rest, and keeps the best.
inline constexpr std::size_t max_listed_laps = max_logged_laps / max_seats;

class Trial {
 public:
  /// Without `laps` it goes on until its driver leaves. The paddock outlives the trial.
  Trial(SessionContext& context, Venue venue, std::uint32_t laps, const Entrant& entrant);

  Authority& authority() { return run_.authority; }
  const Entrant& entrant() const { return entrant_; }
  bool is_driving() const { return standing_.status == RaceStatus::racing; }
  const std::optional<Ghost>& ghost() const { return ghost_; }
  /// It points into the trial.
  TrialEntry entry() const;

  /// Only while it is driving, and its heat can be sealed. True if it ended a lap.
  bool advance();
  void hand_over(PeerId peer);
  void stop(RaceStatus status);
  /// Takes the same driver back, with its laps, after it has stopped.
  void resume(const Entrant& entrant);
  void forget_best_laps() { entered_ = {}; }

 private:
  struct Run {
    Authority authority;
    GhostRecorder recorder;
    WallWatch walls;
    std::uint32_t counted_laps = 0;
    double farthest_m = std::numeric_limits<double>::lowest();
    Tick farthest_tick = 0;
  };

  /// The best that have gone to the leaderboard, which ranks a clean lap above any other.
  struct Entered {
    Microseconds any_us = std::numeric_limits<Microseconds>::max();
    Microseconds clean_us = std::numeric_limits<Microseconds>::max();
  };

  const Heat& heat() const { return run_.authority.heat(); }
  bool is_endless() const { return laps_ == 0; }
  Run start_run();
  void respawn();
  void count(const Lap& lap);
  void enter_on_leaderboard(const Lap& lap);
  void measure_distance();
  bool watch_for_stall();

  SessionContext* context_;
  Venue venue_;
  std::uint32_t laps_;
  Entrant entrant_;
  Standing standing_;
  std::vector<Lap> listed_;
  std::optional<Ghost> ghost_;
  Entered entered_;
  Tick lapless_ticks_ = 0;
  Run run_;
};

}  // namespace chicane
