// How the commands that deal in ghosts and replays word what they have in common.
#pragma once

#include <string>

#include "shared/cli/lap_text.hpp"
#include "shared/formats/replay/replay.hpp"

namespace chicane {

/// The name, marked if the driver said that it is a bot.
std::string format_driver(const Identity& driver);

/// `Ada`, or else `claimed by Ada (unproved)`.
std::string format_claim(const Identity& driver, bool proved);

/// `physics revision 1, format version 1`.
std::string format_versions(const ReplayVersions& versions);

/// The settings and the versions: with the track and the car, what makes two laps comparable.
Json conditions_json(const Replay& replay);

}  // namespace chicane
