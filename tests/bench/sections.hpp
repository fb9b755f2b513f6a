// The benchmark's sections. docs/measurements.md gives the method of each.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/bench/table.hpp"

namespace chicane::bench {

/// The size of a race in the sections that measure only one size.
inline constexpr std::uint32_t full_grid = 24;

struct Settings {
  int seconds = 0;  // Of racing, from the grid.
  int repeats = 0;
  std::vector<std::uint32_t> grids;  // How many cars race.
  bool peers = true;
};

Table compare_engines(const Settings& settings);
Table compare_simd_paths(const Settings& settings);
Table compare_tyres(const Settings& settings);
Table compare_race_kinds(const Settings& settings);
Table measure_scaling(const Settings& settings);
Table measure_batches(const Settings& settings);
Table measure_pile_up(const Settings& settings);
Table compare_snapshots(const Settings& settings);
Table measure_replay_verifying(const Settings& settings);
Table measure_ghost_verifying(const Settings& settings);

}  // namespace chicane::bench
