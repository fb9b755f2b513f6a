#pragma once

#include "server/config/config.hpp"
#include "server/fleet/directory.hpp"

namespace chicane {

/// Null unless the server shares a database. The HTTP server then trusts the directory's token.
std::unique_ptr<Directory> open_directory(const ServerConfig& config,
                                          const std::optional<SharedDatabase>& shared,
                                          const RoomRegistry& rooms, const Address& udp,
                                          HttpServer& http);

}  // namespace chicane
