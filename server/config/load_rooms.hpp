#pragma once

#include <vector>

#include "server/config/config.hpp"
#include "server/room/room_settings.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {

/// Loads the tracks, cars and passwords, and checks that each room can work. The house drivers
/// have names, and no keys yet.
Result<std::vector<RoomSettings>> load_rooms(const ServerConfig& config);

/// The same for a room that has no championship.
Result<RoomSettings> load_lone_room(const RoomConfig& config);
/// The same again, with a track and cars that are loaded already. It reads no file.
Result<RoomSettings> room_at(const RoomConfig& config, const Venue& venue);

PublicKey house_key(const KeyPair& server_key, std::string_view name);
void give_house_keys(RoomSettings& room, const KeyPair& server_key);

}  // namespace chicane
