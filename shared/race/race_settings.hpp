// What kind of session cars share, how it starts, and how long it lasts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "shared/base/result.hpp"
#include "shared/physics/world/frame.hpp"

namespace chicane {

inline constexpr std::uint32_t max_race_laps = 10'000;
inline constexpr Tick max_duration_ticks = Tick{24} * 3600 * ticks_per_second;

/// Every session is over by this tick. A day's racing fits, with its countdown and its last lap.
inline constexpr Tick max_race_ticks = Tick{25} * 3600 * ticks_per_second;

enum class SessionKind : std::uint8_t { practice, qualifying, race };

std::string_view name_of(SessionKind kind);

/// A limit of 0 is none. With both, the one that is reached first counts.
struct RaceSettings {
  SessionKind kind = SessionKind::race;
  std::uint32_t laps = 0;   // The leader's in a race, and otherwise each entry's own.
  Tick duration_ticks = 0;  // From the end of the countdown.

  bool operator==(const RaceSettings&) const = default;
};

/// The kind is known, at least one limit is set, and neither is too large.
Status check(const RaceSettings& settings);

/// `3 laps`, `10:00`, or `3 laps or 10:00`.
std::string format_limits(const RaceSettings& settings);

/// Before the start of a server's session.
inline constexpr Tick race_countdown_ticks = Tick{3} * ticks_per_second;

inline constexpr std::uint32_t start_light_count = 5;

/// How many lights are on. They come on a second apart, or faster if the countdown is short, and
/// all go out at `start_tick`.
constexpr std::uint32_t start_lights(Tick tick, Tick start_tick) {
  if (tick >= start_tick) {
    return 0;
  }
  const Tick interval = std::clamp<Tick>(start_tick / start_light_count, 1, ticks_per_second);
  const Tick unlit = std::min<Tick>((start_tick - tick - 1) / interval, start_light_count);
  return start_light_count - static_cast<std::uint32_t>(unlit);
}

}  // namespace chicane
