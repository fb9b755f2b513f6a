// Where an entrant's program is looked for, and what can be told of a command before it is run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/cli/tournament/tournament_file.hpp"

namespace chicane {

/// PATH, and then this program's folder, so that a command can say `chicane` without an install.
std::string entrants_path();

/// Each is a likely reason why the command, run in `folder`, will never join a race.
std::vector<std::string> doubts_about(const TournamentEntrant& entrant,
                                      const std::filesystem::path& folder);

}  // namespace chicane
