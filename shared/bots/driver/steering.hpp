// Steering, as two loops. The outer one turns the distance from the course into a curvature to
// drive. The inner one finds the wheel angle for it, and so catches a slide.
#pragma once

#include "shared/bots/driver/situation.hpp"

namespace chicane {

struct Aim {
  Road road;                // With the curvature to drive, and the grip that is really there.
  Effort effort;            // Of driving that curvature, at a steady speed.
  float heading_error_rad;  // From the nose to the direction to take.
  float wide_m;             // How far the car is outside the course, in a corner.
};

Aim take_aim(const Situation& now, const Course& course);

/// How far the rear tyres are past their peak slip, as a share of it.
float slide(const Situation& now, const Effort& effort);

class Steering {
 public:
  /// From -1 to 1.
  float steer(const Situation& now, const Aim& aim);

 private:
  /// What the model of the car gets wrong, or a bent wheel needs.
  float trim_rad_ = 0;
};

}  // namespace chicane
