// Seeded random numbers that are the same on every machine, which the standard distributions
// are not. The generator is SplitMix64 (Steele, Lea and Flood, 2014). Not for secrets.
#pragma once

#include <cstdint>

namespace chicane {

class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31U);
  }

  /// From 0 to `bound` - 1.
  constexpr std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>(((next() >> 32U) * bound) >> 32U);
  }

  constexpr float between(float low, float high) {
    const float unit = static_cast<float>(next() >> 40U) * 0x1p-24F;
    return low + (high - low) * unit;
  }

 private:
  std::uint64_t state_;
};

}  // namespace chicane
