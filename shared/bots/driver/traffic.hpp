// What the other cars mean for a driver who is on a course.
#pragma once

#include <optional>

#include "shared/bots/driver/rival.hpp"
#include "shared/race/flags.hpp"

namespace chicane {

/// What holds a driver back from racing.
struct Restraints {
  Flag flag = Flag::none;
  float pit_side = 0;  // While it is on its way through the pits: 1 if they are on the left, or -1.
};

struct Traffic {
  /// The speed from which the driver can stay behind every car that is in the way.
  float most_mps = 0;
  /// The car that sets that speed.
  std::optional<Rival> leader;
  /// The speed from which it can slow for a wreck, and the braking that both speeds count on.
  float wary_mps = 0;
  float braking_mps2 = 0;
  /// The nearest car that is wholly ahead, whether it is in the way or not.
  std::optional<Rival> next_ahead;
  /// A car alongside has the better claim to the next corner.
  bool must_yield = false;
  bool car_on_left = false;
  bool car_on_right = false;
  /// The offsets that are clear of the cars alongside, and of a wreck ahead.
  float low_m = 0;
  float high_m = 0;
};

Traffic survey_traffic(const Situation& now, const Course& course, const Restraints& restraints);

/// The speed that the traffic of a recent survey allows, with its leader as it is now.
float allowed_speed_mps(const Situation& now, const Course& course, const Traffic& traffic);

/// A lane is not enough to pass a car in the middle of the road. This keeps the course clear of it.
void make_room_to_pass(const Situation& now, const Course& course, Traffic& traffic);

}  // namespace chicane
