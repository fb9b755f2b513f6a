#pragma once

#include <string>

#include "server/config/config.hpp"
#include "server/runtime/room_manager.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {

/// Gives a running server the rooms of a fresh config, and says what that changed. After an error
/// nothing has changed.
Result<std::string> reload_rooms(const ServerConfig& running, const ServerConfig& fresh,
                                 const KeyPair& server_key, RoomManager& rooms);

}  // namespace chicane
