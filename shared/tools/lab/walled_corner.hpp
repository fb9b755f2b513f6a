// A half turn to the left with a barrier at each edge of the road, and a driver who takes it by a
// plan. A car cannot leave such a road, so a lap stays valid whatever it touches.
#pragma once

#include <array>

#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {

struct WalledCorner {
  const char* car = "gt";
  Surface surface = Surface::asphalt;
  float radius_m = 0;
  float run_up_m = 0;
  float arrival_mps = 0;  // At the start of the run-up, on the outside of the road.
};

/// Flat out, then hard on the brakes, then by these speeds, and flat out from the corner's end.
struct CornerPlan {
  float braking_m = 0;  // Before the corner.
  /// Evenly spaced, from 10 m before the corner to its end.
  std::array<float, 6> speeds_mps{};
  /// Where the driver aims, to the left, from 30 m before the corner to 30 m after it. The car
  /// touches a barrier at about 4 m either way.
  std::array<float, 9> offsets_m{};
};

struct CornerRun {
  /// To 150 m past the corner, so that a slow exit is paid for. A car that does not get there is
  /// charged for the distance that it lacks.
  float time_s = 0;
  float final_mps = 0;
  bool touched = false;
  float knocked_mps = 0;  // The sum of the changes in velocity, over the ticks with a touch.
  bool left_road = false;
};

class CornerDriver {
 public:
  CornerDriver(const WalledCorner& corner, DamageMode damage);

  /// Each run starts afresh.
  CornerRun drive(const CornerPlan& plan) const;

 private:
  float effort(const CornerPlan& plan, const Rig& rig) const;
  float steering(const CornerPlan& plan, const Rig& rig) const;

  Rig start_;
  float exit_m_;
};

}  // namespace chicane::lab
