// Whether a barrier can make a corner faster. An optimiser looks for the fastest way round, with
// and without contact, and every run that it tries counts.
#pragma once

#include <cstdint>

#include "shared/tools/lab/lab.hpp"

namespace chicane::lab {

struct WallSearchEffort {
  std::uint32_t generations = 20;  // Of 16 runs, in each search.
  std::uint64_t seed = 1;
};

/// Adds the figures to a report.
void search_walls(Report& report, const WallSearchEffort& effort = {});

}  // namespace chicane::lab
