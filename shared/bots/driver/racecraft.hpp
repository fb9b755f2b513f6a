// Driving among other cars: which lane to take, how much room to leave, and whom to follow.
#pragma once

#include "shared/bots/driver/defence.hpp"
#include "shared/bots/driver/mirrors.hpp"
#include "shared/bots/driver/traffic.hpp"

namespace chicane {

class Racecraft {
 public:
  /// Looks at the other cars, and chooses where to go. Call it before the first `follow_course`.
  void survey(const Situation& now, const Race* race, const Restraints& restraints,
              float since_last_s);

  /// Moves towards that choice, and watches the car ahead. Call it at every decision.
  const Course& follow_course(const Situation& now);

 private:
  /// The metres of offset for each unit of lane, on one side of the racing line.
  struct LaneWidth {
    float here_m = 0;
    float widest_m = 0;  // Of the places just ahead.
  };

  /// How the course is to move sideways until the next survey.
  struct Move {
    LaneWidth left;
    LaneWidth right;
    float nudge_m = 0;
    float most_mps = 0;
    float most_mps2 = 0;

    const LaneWidth& side(float lane) const { return lane < 0 ? right : left; }
  };

  void start_from_here(const Situation& now);
  void choose_lane(const Situation& now, const Pursuers& pursuers);
  bool keeps_to_pit_side(const Situation& now);
  void plan_move(const Situation& now);
  void move_over(const Situation& now);

  bool started_ = false;
  Mirrors mirrors_;
  Defence defence_;
  Restraints restraints_;
  Traffic traffic_;
  std::optional<Rival> lapper_;
  Move move_;
  Course course_;
  float lane_mps_ = 0;
  float nudge_mps_ = 0;
  float hold_s_ = 0;  // Until the next lane may be given up.
};

}  // namespace chicane
