// A peer's cars run the race that Chicane's ran, each following the car in its own seat. So all
// engines have the same lines, the same speeds and the same traffic.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "tests/bench/peer.hpp"
#include "tests/bench/recording.hpp"

namespace chicane::bench {

inline constexpr bool has_jolt = CHICANE_HAS_JOLT;
inline constexpr bool has_bullet = CHICANE_HAS_BULLET;

using MakePeer = std::function<std::unique_ptr<Peer>(const PeerScene&)>;

/// The race's car and grid, and its road, run-off and barriers as triangles.
PeerScene peer_scene(const Recording& race);

struct PeerRecording {
  Log<PeerInput> inputs;
  Progress progress;
  std::vector<BodyState> last_bodies;
};

/// Drives a new peer through the race.
PeerRecording follow_race(Peer& peer, const Recording& race);

struct PeerTrial {
  Progress progress;
  Trial trial;
};

/// Follows the race once. The trial then times a playback, in ns for each car and tick, which must
/// end with every car in the same place.
PeerTrial peer_playback(const MakePeer& make, const Recording& race);

}  // namespace chicane::bench
