#pragma once

#include <functional>

#include "server/app/server_setup.hpp"

namespace chicane {

/// Reads the config file again, with the flags over it.
using ConfigReader = std::function<Result<ServerConfig>()>;

/// Runs the server until every room has closed or a signal comes. It can fail only before it
/// listens.
Status serve(ServerSetup setup, const ConfigReader& read_config);

}  // namespace chicane
