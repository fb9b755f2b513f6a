// `--deliver`: gives the database all that the folders of servers that have gone still hold.
#pragma once

#include "server/config/config.hpp"
#include "shared/cli/command_line.hpp"

namespace chicane {

/// The data folder, or each folder of the pool that nobody holds. It names what is left on stderr.
Outcome deliver_folders(const ServerConfig& config);

}  // namespace chicane
