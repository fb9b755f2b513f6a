// How the commands that deal in ghosts and replays word what they have in common.
#pragma once

#include <string>

#include "shared/cli/lap_text.hpp"
#include "shared/formats/replay/replay.hpp"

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
  return conditions;
}

}  // namespace chicane
