// Joins a server to the directory of all that share its database.
#pragma once

#include "server/api/fleet_routes.hpp"
#include "server/config/config.hpp"
#include "server/runtime/network_thread.hpp"

namespace chicane {

/// Null unless the server shares a database. The HTTP server then trusts the directory's token.
std::unique_ptr<Directory> open_directory(const ServerConfig& config,
                                          const std::optional<SharedDatabase>& shared,
                                          const RoomRegistry& rooms, const Address& udp,
                                          HttpServer& http);

/// Starts the HTTP server with these routes. With a `fleet`, it and the network first learn to send
/// clients on to the other servers.
void start_routing(Router router, HttpServer& http, NetworkThread& network, FleetView* fleet,
                   const std::string& admin_token);

}  // namespace chicane
