// The part of `watch_features` that is about endurance racing.
#pragma once

#include "shared/race/heat.hpp"
#include "tests/determinism/features.hpp"

namespace chicane::test {

/// Adds what a frame has done to a race with `Endurance`, which had the state `before`.
void watch_endurance(const WorldState& before, const Frame& frame, const Heat& heat,
                     Sightings& sightings);

}  // namespace chicane::test
