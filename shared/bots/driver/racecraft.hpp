// Driving among other cars: which lane to take, how much room to leave, and whom to follow.
#pragma once

#include "shared/bots/driver/defence.hpp"
#include "shared/bots/driver/mirrors.hpp"

namespace chicane {

struct Traffic;

class Racecraft {
 public:
  Course choose_course(const Situation& now);

 private:
  void start_from_here(const Situation& now);
  void choose_lane(const Situation& now, const Traffic& traffic, const Pursuers& pursuers);
  void move_over(const Situation& now, const Traffic& traffic);

  bool started_ = false;
  Mirrors mirrors_;
  Defence defence_;
  Course course_;
  float lane_mps_ = 0;
  float nudge_mps_ = 0;
  float hold_s_ = 0;  // Until the next lane may be given up.
};

}  // namespace chicane
