// The last few seconds of a heat, in a fixed amount of memory, so that a client that has diverged
// can be shown where.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/physics/world/world.hpp"

namespace chicane {

class StateHistory {
 public:
  /// Call before every step.
  void record(const WorldState& before, const Frame& frame);

  /// `hashes` are a client's unchained ones for the ticks after `agreed`. Returns the first state
  /// that has another, if that is still known. It costs at most 31 steps, and one for each hash.
  std::optional<WorldState> first_unlike(const Scene& scene, Tick agreed,
                                         std::span<const std::uint64_t> hashes) const;

 private:
  static constexpr Tick stretch_ticks = 32;
  static constexpr Tick stretch_count = 30;  // 4 s.

  struct Stretch {
    WorldState start;
    std::array<Frame, stretch_ticks> frames;
  };

  static std::size_t place_of(Tick tick) { return tick / stretch_ticks % stretch_count; }

  std::vector<Stretch> stretches_{stretch_count};
  Tick end_ = 0;  // The first frame that has not been recorded.
};

}  // namespace chicane
