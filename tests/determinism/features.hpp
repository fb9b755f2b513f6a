// Tells what happens in a replay, by watching its state.
#pragma once

#include <map>
#include <string_view>

#include "shared/formats/replay/replay.hpp"

namespace chicane::test {

/// Every feature that is watched for, with the number of times that it was seen. A state counts
/// once for each car or wheel and tick.
using Sightings = std::map<std::string_view, int>;

/// Plays the replay, and adds what it sees.
void watch_features(const Replay& replay, Sightings& sightings);

}  // namespace chicane::test
