// Asks Agones for a game server that has a place for one more room. It goes through the Kubernetes
// API, as the Pod's service account, and tells it nothing about the room.
#pragma once

#include <string>
#include <vector>

#include "server/config/config.hpp"
#include "server/on_demand/deadline.hpp"

namespace chicane {

struct AllocatedServer {
  std::string name;
  /// HOST:PORT, for each of its ports.
  std::vector<std::string> addresses;
};

/// Nothing if no server has a place. It tries again after contention and after errors that may
/// pass. An error is for the operator, since it names hosts and files.
Result<std::optional<AllocatedServer>> allocate_server(const NewRoomsConfig& config,
                                                       const Deadline& deadline);

}  // namespace chicane
