// Finds, among any number of laps, the few that a new one may follow.
//
// A probe is two seconds of a run: where they began, and the mean steering and pedal in each third
// of a second, all rounded to a grid and hashed. Only some hashes are ever used, chosen by their
// own value (Broder's sampling, 1997), so a lap and its copy choose the same ones, whenever each
// set off. A lap looks up all of its probes. It is stored under those that lie furthest from the
// grid's lines, which are the ones that a slightly altered copy still has.
//
// The database holds the hashes, so a change to them needs a migration.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "server/copy_detection/input_trace.hpp"

namespace chicane {

inline constexpr int probe_ticks = 480;

struct Probe {
  std::int64_t digest = 0;
  /// Every start from the first to the last gives this digest.
  int first_tick = 0;
  int last_tick = 0;
  /// The start that lies furthest from the grid's lines, and how far: 1 in the middle of a cell.
  int best_tick = 0;
  float margin = 0;
  /// Of the finer grid, which tells laps apart where many are alike.
  bool fine = false;
};

std::vector<Probe> probes_of(const DrivenLap& lap);

/// One for every second and a half, if it has one that is not `crowded` with other laps.
std::vector<Probe> probes_to_store(std::span<const Probe> probes,
                                   const std::function<bool(std::int64_t digest)>& crowded);

}  // namespace chicane
