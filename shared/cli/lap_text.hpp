// How both programs word laps, drivers and standings, so that each field has one spelling.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"
#include "shared/crypto/identity.hpp"
#include "shared/physics/world/damage_names.hpp"
#include "shared/race/classification.hpp"

namespace chicane {

/// `1:23.456`.
inline std::string format_time(Microseconds time_us) {
  return format_lap_time(to_seconds(time_us));
}

/// A line to go under a race's table, whose laps and times are as driven. It is empty unless the
/// car's penalty costs it laps.
inline std::string lost_laps_note(std::size_t position, const Standing& car) {
  const Credit credit = credit_of(car);
  const std::int64_t lost = car.laps - credit.laps;
  if (lost == 0 || car.status == RaceStatus::racing || car.status == RaceStatus::disqualified) {
    return "";
  }
  return fmt::format("P{} loses {} lap{} to its penalty, and is classified with {} in {}.\n",
                     position, lost, lost == 1 ? "" : "s", credit.laps,
                     format_time(credit.time_us));
}

/// `damage full, ABS allowed, TCS banned`.
inline std::string format_settings(const WorldSettings& settings) {
  return fmt::format("damage {}, ABS {}, TCS {}", name_of(settings.damage),
                     settings.abs_allowed ? "allowed" : "banned",
                     settings.tcs_allowed ? "allowed" : "banned");
}

inline Json settings_json(const WorldSettings& settings) {
  return {{"damage", name_of(settings.damage)},
          {"abs_allowed", settings.abs_allowed},
          {"tcs_allowed", settings.tcs_allowed}};
}

/// As results have them: null for no such limit.
inline Json limits_json(const RaceSettings& session) {
  return {
      {"lap_limit", session.laps > 0 ? Json(session.laps) : Json()},
      {"time_limit_s",
       session.duration_ticks > 0 ? Json(to_seconds(time_at(session.duration_ticks))) : Json()}};
}

inline Json driver_json(const Identity& driver) {
  return {{"name", driver.name}, {"key", format_hex(driver.key)}, {"bot", driver.bot}};
}

inline Json sectors_json(std::span<const Microseconds> sectors_us) {
  Json sectors = Json::array();
  for (const Microseconds sector_us : sectors_us) {
    sectors.push_back(to_seconds(sector_us));
  }
  return sectors;
}

inline Json standing_json(std::size_t position, const Identity& driver, const Standing& car) {
  Json row{{"position", position}};
  row.update(driver_json(driver));
  row["status"] = name_of(car.status);
  row["laps"] = car.laps;
  row["total_s"] = car.laps > 0 ? Json(to_seconds(car.total_us)) : Json();
  row["penalty_s"] = to_seconds(car.penalty_us);
  row["best_lap_s"] = car.best_lap_us ? Json(to_seconds(*car.best_lap_us)) : Json();
  return row;
}

}  // namespace chicane
