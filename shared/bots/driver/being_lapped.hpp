// Letting a lapping car by: the driver leaves the racing line where that is safe, stays there, and
// lifts once the other car has a clear run.
#pragma once

#include "shared/bots/driver/rival.hpp"

namespace chicane {

/// The lane in which to wait for the pass, or 0 until there is one. `lane` is the present choice.
/// Under a blue flag it is urgent, and the driver does not wait for a straight.
float choose_yielding_lane(const Situation& now, const Rival& lapper, float lane, bool is_urgent);

/// The speed that lets the other car by, or else `most_mps`.
float yielding_speed_mps(const Situation& now, const Rival& lapper, float most_mps);

}  // namespace chicane
