#pragma once

#include <vector>

#include "server/config/config.hpp"
#include "server/room/room_settings.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {

/// Loads the tracks, cars and passwords, and checks that each room can work. The house drivers
/// have names, and no keys yet.
Result<std::vector<RoomSettings>> load_rooms(const ServerConfig& config);

PublicKey house_key(const KeyPair& server_key, std::string_view name);
void give_house_keys(RoomSettings& room, const KeyPair& server_key);

}  // namespace chicane
