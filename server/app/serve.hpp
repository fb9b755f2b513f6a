#pragma once

#include <functional>

#include "server/agones/assignment.hpp"
#include "server/app/server_setup.hpp"
#include "server/base/deliveries.hpp"

namespace chicane {

/// Reads the config file again, with the flags over it.
using ConfigReader = std::function<Result<ServerConfig>()>;

/// What decides the end of a run, if not the rooms and the stop signals.
struct Supervision {
  /// With `--agones`.
  std::optional<Assignment> assignment;
  /// With `--deliver`, whose caller holds the folder. The run has no sockets, and ends with this.
  std::function<Status(const Deliveries&, const std::function<bool()>& is_database_up)>
      await_deliveries;
};

/// Runs the server until every room has closed or a signal comes. It can fail only before it
/// listens.
Status serve(ServerSetup setup, const ConfigReader& read_config,
             const Supervision& supervision = {});

}  // namespace chicane
