// Where Agones has put this server, which it learns from the sidecar before it starts.
#pragma once

#include <memory>

#include "server/agones/sidecar.hpp"
#include "server/config/config.hpp"
#include "server/io/stop_watcher.hpp"

namespace chicane {

struct Assignment {
  Sidecar sidecar;
  GameServer server;
  /// It also keeps those that come while the server starts.
  std::shared_ptr<StopWatcher> signals;
};

/// Waits for the sidecar, and for an address from it. Nothing if a stop signal comes first.
std::optional<Assignment> await_assignment(const Sidecar& sidecar);

/// Fills in `public_address` and `fleet_address`, unless they are set.
Status take_addresses(const GameServer& server, ServerConfig& config);

/// Logs how the server is reached, and what in its settings or its Fleet's looks like a mistake.
void log_assignment(const GameServer& server, const ServerConfig& config);

}  // namespace chicane
