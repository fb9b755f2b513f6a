// A time trial in a room: each of its runs has an authority, and its best laps go to the
// leaderboard.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "server/room/session.hpp"
#include "shared/race/wall_watch.hpp"

namespace chicane {

class Trial {
 public:
  /// Without `laps` it goes on until its driver leaves. The context outlives the trial.
  Trial(SessionContext& context, Venue venue, std::uint32_t laps, const Entrant& entrant);

  Authority& authority() { return run_.authority; }
  const Entrant& entrant() const { return entrant_; }
  bool is_driving() const { return trial_.is_driving(); }
  const std::optional<Ghost>& ghost() const { return recorder_->best(); }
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
    WallWatch walls;
  };

  /// The best that have gone to the leaderboard, which ranks a clean lap above any other.
  struct Entered {
    Microseconds any_us = std::numeric_limits<Microseconds>::max();
    Microseconds clean_us = std::numeric_limits<Microseconds>::max();
  };

  const Heat& heat() const { return run_.authority.heat(); }
  Run start_run();
  void enter_on_leaderboard(const Lap& lap);

  SessionContext* context_;
  Entrant entrant_;
  std::unique_ptr<GhostRecorder> recorder_;  // `trial_` points to it.
  TimeTrial trial_;
  Entered entered_;
  Run run_;
};

}  // namespace chicane
