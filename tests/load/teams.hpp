// The clients of the load benchmark. Each has its own socket and encrypted connection, and sends 60
// inputs a second at its own moments. To be cheap, those of a room share one world.
#pragma once

#include <string>
#include <vector>

#include "shared/net/udp/address.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

/// Drives `cars` in each room, until the server says that it is stopping.
Status run_teams(const Address& server, const Venue& venue, const std::vector<std::string>& rooms,
                 int cars);

}  // namespace chicane
