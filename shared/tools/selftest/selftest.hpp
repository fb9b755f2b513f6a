// Checks that this build, on this machine, computes the same bits as every other. It needs no
// files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/physics/math/simd_path.hpp"
#include "shared/tools/selftest/golden_replays.hpp"

namespace chicane {

struct SelfCheck {
  std::string_view name;
  SimdPath path = SimdPath::scalar;
  std::uint64_t pinned_hash = 0;
  /// A replay stops at its first bad checkpoint, so after a fault this is the hash there. If only
  /// the results differ, both hashes are theirs.
  std::uint64_t hash = 0;
  std::optional<Error> fault;
};

/// Re-simulates the replay, and compares every checkpoint, and then the results.
SelfCheck check_golden_replay(const GoldenReplay& golden, SimdPath path);

/// Checks the arithmetic, and every golden replay on each of the paths, which must be available.
std::vector<SelfCheck> run_selftest(std::span<const SimdPath> paths);

/// The first fault, in words for the user.
Status selftest_status(std::span<const SelfCheck> checks);

/// For a program's start: checks only the path that new worlds will take.
Status quick_selftest();

}  // namespace chicane
