// Where a pit lane lies. It is content of its own, so a track has the same id with it and without.
#pragma once

#include <cstdint>

namespace chicane {

inline constexpr std::uint32_t usual_pit_limit_kph = 80;

/// Stations are whole metres from the start line, and negative before it.
struct PitLaneSpec {
  bool on_left = false;
  std::int32_t entry_m = 0;  // Where it begins to leave the road.
  std::int32_t exit_m = 0;   // Where it has joined the road again.
  std::uint32_t limit_kph = usual_pit_limit_kph;

  bool operator==(const PitLaneSpec&) const = default;
};

}  // namespace chicane
