// What happened in a session, as plain data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/race/race.hpp"

namespace chicane {

// The lists hold at most 20 MB between them. A day's race of 64 cars has fewer laps.
inline constexpr std::size_t max_logged_laps = 200'000;
inline constexpr std::size_t max_logged_incidents = 20'000;  // In each of the other lists.

/// Touches, or moments of going the wrong way, are one incident unless further apart than this.
inline constexpr Microseconds incident_gap_us = 1'000'000;

/// Who, when and where.
struct Occasion {
  std::uint32_t entry = 0;
  std::uint32_t lap = 0;     // That the car was on, from 1.
  Microseconds time_us = 0;  // On the world's clock.
  float station_m = 0;
  float offset_m = 0;

  bool operator==(const Occasion&) const = default;
};

struct LoggedContact {
  Occasion at;
  std::optional<std::uint32_t> other;  // The other car's entry; none for a barrier.
  Microseconds duration_us = 0;
  float closing_mps = 0;  // Of the hardest touch.

  bool operator==(const LoggedContact&) const = default;
};

struct LoggedPenalty {
  Occasion at;
  PenaltyCause cause = PenaltyCause::shortcut;
  Microseconds penalty_us = 0;

  bool operator==(const LoggedPenalty&) const = default;
};

enum class IncidentKind : std::uint8_t { reset, wrong_way, retirement };

std::string_view name_of(IncidentKind kind);

struct LoggedIncident {
  Occasion at;
  IncidentKind kind = IncidentKind::reset;
  Microseconds duration_us = 0;  // Of going the wrong way.

  bool operator==(const LoggedIncident&) const = default;
};

enum class StopKind : std::uint8_t { stop, drive_through };

std::string_view name_of(StopKind kind);

/// A pass through the pit lane in which a car was served, or served a drive-through.
struct LoggedStop {
  Occasion at;  // Where the limit begins.
  StopKind kind = StopKind::stop;
  Microseconds lane_us = 0;  // Until the limit ends, or the car's session does.
  Microseconds standing_us = 0;
  float fuel_kg = 0;                // That went in.
  Compound tyres = Compound::none;  // `none` if it kept the old ones.
  bool repaired = false;

  bool operator==(const LoggedStop&) const = default;
};

/// From the start or a stop, to the next stop or the end.
struct LoggedStint {
  std::uint32_t entry = 0;
  std::uint32_t first_lap = 0;
  std::uint32_t laps = 0;  // That it has ended.
  Microseconds start_us = 0;
  Compound compound = Compound::none;
  float fuel_kg = 0;  // At its start.
  float ballast_kg = 0;

  bool operator==(const LoggedStint&) const = default;
};

struct LoggedSafetyCar {
  std::optional<std::uint32_t> entry;  // Of the stopped car; none if race control called it.
  std::uint32_t lap = 0;               // The leader's.
  Microseconds time_us = 0;            // Of the call.
  Microseconds duration_us = 0;

  bool operator==(const LoggedSafetyCar&) const = default;
};

enum class Weather : std::uint8_t { dry, light_rain, rain, heavy_rain };

std::string_view name_of(Weather weather);

/// The weather at the start, or a change of it.
struct LoggedWeather {
  std::uint32_t lap = 0;  // The leader's.
  Microseconds time_us = 0;
  Weather weather = Weather::dry;
  float rain = 0;

  bool operator==(const LoggedWeather&) const = default;
};

/// Each list is in order of time. A stop's place is that of the end of its service.
struct SessionLog {
  std::vector<EntryLap> laps;
  std::vector<LoggedContact> contacts;
  std::vector<LoggedPenalty> penalties;
  std::vector<LoggedIncident> incidents;
  // Only a world with `Endurance` has these.
  std::vector<LoggedStop> stops;
  std::vector<LoggedStint> stints;
  std::vector<LoggedSafetyCar> safety_cars;
  std::vector<LoggedWeather> weather;
  /// A list was full, and has missed what came later.
  bool truncated = false;
};

}  // namespace chicane
