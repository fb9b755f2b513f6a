// Throttle and brake: the force that meets the speeds ahead, within the grip that steering leaves.
#pragma once

#include "shared/bots/driver/steering.hpp"

namespace chicane {

/// The time in which an error of speed is made good.
inline constexpr float response_s = 0.3F;

struct Pedals {
  float throttle = 0;
  float brake = 0;
  bool clutch = false;
  // Both need grip to spare, and no braking just ahead.
  bool boost = false;
  bool drs = false;
};

Pedals work_pedals(const Situation& now, const Course& course, const Aim& aim);

}  // namespace chicane
