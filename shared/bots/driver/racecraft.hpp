// Driving among other cars: which lane to take, how much room to leave, and whom to follow.
#pragma once

#include "shared/bots/driver/defence.hpp"
#include "shared/bots/driver/mirrors.hpp"
#include "shared/bots/driver/moving_over.hpp"

namespace chicane {

class Racecraft {
 public:
  /// Looks at the other cars, and chooses where to go. Call it before the first `follow_course`.
  void survey(const Situation& now, const Race* race, const Restraints& restraints,
              float since_last_s);

  /// Moves towards that choice, and watches the car ahead. Call it at every decision.
  const Course& follow_course(const Situation& now);

 private:
  void start_from_here(const Situation& now);
  void choose_lane(const Situation& now, const Pursuers& pursuers);
  bool keeps_to_pit_side(const Situation& now);

  bool started_ = false;
  Mirrors mirrors_;
  Defence defence_;
  Restraints restraints_;
  Traffic traffic_;
  std::optional<Rival> lapper_;
  MovingOver moving_over_;
  Course course_;
  float hold_s_ = 0;  // Until the next lane may be given up.
};

}  // namespace chicane
