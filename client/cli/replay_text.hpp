// How the commands that deal in ghosts and replays word what they have in common.
#pragma once

#include <string>

#include "shared/cli/endurance_text.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/formats/replay/episode_text.hpp"

namespace chicane {

/// The name, marked if the driver said that it is a bot.
inline std::string format_driver(const Identity& driver) {
  return driver.bot ? driver.name + " (bot)" : driver.name;
}

/// `Ada`, or else `claimed by Ada (unproved)`.
inline std::string format_claim(const Identity& driver, bool proved) {
  return proved ? format_driver(driver)
                : fmt::format("claimed by {} (unproved)", format_driver(driver));
}

/// `physics revision 1, format version 1`.
inline std::string format_versions(const ReplayVersions& versions) {
  return fmt::format("physics revision {}, format version {}", versions.physics, versions.format);
}

/// The settings and the versions: with the track and the car, what makes two laps comparable.
inline Json conditions_json(const Replay& replay) {
  Json conditions = settings_json(replay.header.settings);
  conditions["physics_revision"] = replay.versions.physics;
  conditions["format_version"] = replay.versions.format;
  if (!replay.header.ghost) {
    conditions["endurance"] = endurance_json(replay.header.settings.endurance);
  }
  return conditions;
}

/// What an episode set up for itself, or null.
inline Json episode_json(const Replay& replay) {
  if (!replay.header.episode) {
    return {};
  }
  const Episode& episode = *replay.header.episode;
  Json cars = Json::array();
  for (std::size_t seat = 0; seat < episode.cars.size(); ++seat) {
    const auto& [model, at, ballast_kg] = episode.cars[seat];
    cars.push_back({{"name", replay.entrants[seat].name},
                    {"car", replay.scene.models[model]->spec().name},
                    {"ballast_kg", as_written(ballast_kg)},
                    {"station_m", as_written(at.station_m)},
                    {"offset_m", as_written(at.offset_m)},
                    {"heading_rad", as_written(at.heading_rad)},
                    {"speed_mps", as_written(at.speed_mps)}});
  }
  return {{"rules", episode.race.has_value()},
          {"grip", as_written(episode.world.grip)},
          {"cars", cars}};
}

/// A line for fuel, wear, rain and the pits, and one for each thing that an episode changed. A
/// sprint on a server has none.
inline std::string setup_lines(const Replay& replay) {
  const std::optional<Endurance>& endurance = replay.header.settings.endurance;
  std::string text = endurance ? fmt::format("  with {}\n", format_endurance(*endurance)) : "";
  if (!replay.header.episode) {
    return text;
  }
  text += "  an episode sets up its own world, so no leaderboard takes it\n";
  for (const std::string& change : episode_changes(replay)) {
    text += fmt::format("  changed: {}\n", printable(change));
  }
  return text;
}

}  // namespace chicane
