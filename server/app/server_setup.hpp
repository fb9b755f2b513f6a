// All that a server needs to start, checked and loaded. Making it writes nothing.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/access/room_lock.hpp"
#include "server/config/config.hpp"
#include "server/http/site.hpp"
#include "server/room/room_settings.hpp"

namespace chicane {

struct ServerSetup {
  ServerConfig config;
  std::vector<RoomSettings> rooms;
  std::vector<RoomLock> locks;
  Address udp_address;
  Site site;
  ConnectionPolicy policy;
  std::filesystem::path ban_file;
  std::filesystem::path web_folder;
  std::string admin_token;  // Empty for no admin access.
};

Result<ServerSetup> prepare_server(ServerConfig config);

/// A line for each room, for people.
std::string describe_rooms(const std::vector<RoomSettings>& rooms);

}  // namespace chicane
