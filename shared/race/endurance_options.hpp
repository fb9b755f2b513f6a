// What a room, an episode or a command asks of endurance racing, and the `Endurance` that follows
// from it at a venue.
#pragma once

#include <cstdint>
#include <optional>

#include "shared/physics/world/endurance.hpp"
#include "shared/race/race_settings.hpp"
#include "shared/race/venue.hpp"

namespace chicane {

/// The defaults are a sprint.
struct EnduranceOptions {
  float fuel_rate = 0;
  float wear_rate = 0;
  std::uint32_t stops = 0;
  Forecast forecast;
  /// Showers from the seed, in place of `forecast`.
  bool random_rain = false;
  // Unless they are set, these two come with any of the above.
  std::optional<bool> pit_lane;
  std::optional<bool> flags;
  /// Some car will carry ballast.
  bool ballast = false;

  bool needs_strategy() const {
    return fuel_rate != 0 || wear_rate != 0 || stops > 0 || forecast.count > 0 || random_rain;
  }
  bool has_pit_lane() const { return pit_lane.value_or(needs_strategy()); }
  bool has_flags() const { return flags.value_or(needs_strategy()); }
  bool is_sprint() const {
    return !needs_strategy() && !has_pit_lane() && !has_flags() && !ballast;
  }
  bool operator==(const EnduranceOptions&) const = default;
};

/// What the weather of one session is drawn from, if it is random.
struct WeatherDraw {
  std::uint64_t seed = 0;
  std::uint32_t session_s = 0;  // About how long the session lasts.
};

/// Only for spreading random showers over a session.
std::uint32_t expected_length_s(const Track& track, const RaceSettings& race);

/// Nothing for a sprint. An error says which option is out of range, or why no pit lane with so
/// many boxes fits the track.
Result<std::optional<Endurance>> plan_endurance(const Venue& venue, const EnduranceOptions& options,
                                                std::uint32_t seats, const WeatherDraw& weather);

}  // namespace chicane
