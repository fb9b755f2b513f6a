// Decides whether a lap follows another run's inputs. docs/leaderboard.md states the rule.
//
// The two are laid side by side in tenths of a second. A tenth in which they agree scores by how
// hard it would be to agree on by chance, one in which they differ loses points, and the stretch
// with the highest score decides (the maximal segment of BLAST: Altschul and others, 1990).
#pragma once

#include <span>

#include "server/copy_detection/probes.hpp"

namespace chicane {

/// One of a lap's probes, under which another run is stored.
struct ProbeHit {
  Probe probe;
  int stored_tick = 0;
};

struct SharedStretch {
  // From the start of the lap.
  int first_tick = 0;
  int end_tick = 0;
  /// From 1 up, the lap is a copy.
  float evidence = 0;
};

/// The most telling of those that the hits point to.
SharedStretch shared_stretch(const DrivenLap& lap, const InputTrace& original,
                             std::span<const ProbeHit> hits);

}  // namespace chicane
