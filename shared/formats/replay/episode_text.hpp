// How the command and the page word what sets an episode apart from a session on a server.
#pragma once

#include <string>
#include <vector>

#include "shared/formats/replay/replay.hpp"

namespace chicane {

/// A clause for each thing that the episode changed: `grip 0.8`, `50 kg of ballast on Ada`,
/// `Ada starts at 300 m, at 20 m/s`. The replay is of an episode.
std::vector<std::string> episode_changes(const Replay& replay);

}  // namespace chicane
