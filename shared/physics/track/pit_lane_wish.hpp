// What a track's file or its options ask of the pit lane.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace chicane {

inline constexpr std::uint32_t min_pit_limit_kph = 30;
inline constexpr std::uint32_t max_pit_limit_kph = 100;

inline constexpr std::array<std::string_view, 2> pit_side_names{"left", "right"};

/// As in `PitLaneSpec`. What is left open is fitted, but the two ends come together.
struct PitLaneWish {
  std::optional<bool> on_left;
  std::optional<int> entry_m;
  std::optional<int> exit_m;
  std::optional<int> limit_kph;

  bool operator==(const PitLaneWish&) const = default;
};

}  // namespace chicane
