#pragma once

#include <cstdint>
#include <cstdlib>

#include "shared/base/random.hpp"

namespace chicane::test {

/// How many seeds a randomised test tries: `usual`, or CHICANE_SEEDS in a soak.
inline std::uint64_t seed_count(std::uint64_t usual) {
  const char* wanted = std::getenv("CHICANE_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  return wanted == nullptr ? usual : std::strtoull(wanted, nullptr, 10);
}

/// 1, or CHICANE_FIRST_SEED to go straight to a seed that failed.
inline std::uint64_t first_seed() {
  const char* wanted = std::getenv("CHICANE_FIRST_SEED");  // NOLINT(concurrency-mt-unsafe)
  return wanted == nullptr ? 1 : std::strtoull(wanted, nullptr, 10);
}

inline bool chance(Random& random, float probability) {
  return random.between(0, 1) < probability;
}

}  // namespace chicane::test
