// Getting going again: stopping a spin, waiting for a gap, backing away from whatever is in the
// way, and asking for a reset when nothing else helps.
#pragma once

#include <optional>

#include "shared/bots/driver/steering.hpp"

namespace chicane {

class Recovery {
 public:
  /// The input to use in place of racing, if the car is in trouble.
  std::optional<Input> take_over(const Situation& now, const Course& course, const Aim& aim);

 private:
  bool gives_way(const Situation& now, const Aim& aim);
  bool should_reverse(const Situation& now, const Course& course, const Aim& aim);
  Input reverse(const Situation& now, const Aim& aim);
  void stop_reversing();

  float stuck_s_ = 0;
  float waited_s_ = 0;               // For a gap, since the car was last under way.
  std::optional<float> reversed_s_;  // While reversing.
};

/// A reset spoils the lap, and ends a time trial's run, so it comes after everything else.
class LastResort {
 public:
  bool wants_reset(const Situation& now);

 private:
  float mark_m_ = 0;  // The station at which the car last made progress.
  float since_mark_s_ = 0;
  float overturned_s_ = 0;
};

}  // namespace chicane
