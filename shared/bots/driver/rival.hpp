// Another car as a driver sees it, in the track's own directions.
#pragma once

#include "shared/bots/driver/situation.hpp"

namespace chicane {

struct Rival {
  std::uint32_t seat;
  float station_m;
  float gap_m;  // From centre to centre, positive ahead.
  float offset_m;
  float speed_mps;
  float drift_mps;     // To the left.
  float slowing_mps2;  // Not negative.
  float touch_m;       // The gap at which the two cars would touch.
  float beside_m;      // The difference of offsets at which they would.
  bool is_sideways;
  bool is_unfamiliar;  // Another model of car or a lighter one, which may stop far shorter.

  /// A car this slow is steered round from afar.
  bool is_standing() const { return speed_mps < 3; }
};

Rival observe_rival(const Situation& now, const CarState& other, float station_gap_m);

}  // namespace chicane
