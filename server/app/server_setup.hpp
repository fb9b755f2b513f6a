// All that a server needs to start, checked and loaded. Making it writes nothing.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/access/room_lock.hpp"
#include "server/config/config.hpp"
#include "server/http/site.hpp"
#include "server/on_demand/room_offer.hpp"
#include "server/room/room_settings.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {

struct RoomsSetup {
  std::vector<RoomSettings> settings;
  std::vector<RoomLock> locks;

  /// The house drivers' keys derive from the server's, and each lock records it.
  void adopt_key(const KeyPair& server_key);
};

struct ServerSetup {
  ServerConfig config;
  RoomsSetup rooms;
  std::shared_ptr<const RoomOffer> offer;  // Null if visitors may make no room.
  Address udp_address;
  Site site;
  ConnectionPolicy policy;
  std::filesystem::path ban_file;
  std::filesystem::path web_folder;
  std::string admin_token;  // Empty for no admin access.
};

Result<ServerSetup> prepare_server(ServerConfig config);
/// Fails if a room or a round waits for an admin, and the server has no token.
Status check_admin_exists(const ServerConfig& config, std::string_view token);

/// `locks` are those that the server has had so far.
Result<RoomsSetup> prepare_rooms(const ServerConfig& config, std::vector<RoomLock> locks);

/// A line for each room, for people.
std::string describe_rooms(const std::vector<RoomSettings>& rooms);

}  // namespace chicane
