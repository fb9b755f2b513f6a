// locks.json in the data folder: every lock that the server has had. What a locked room stored
// stays behind its lock when the room is opened, or leaves the config.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/access/room_lock.hpp"
#include "shared/base/result.hpp"

namespace chicane {

/// What the config says of a room.
struct RoomAccess {
  std::string room;
  std::string password;  // Empty for an open room.
  std::optional<bool> is_public;
};

/// Those of the file, as the config changes them. It writes nothing.
Result<std::vector<RoomLock>> load_room_locks(const std::filesystem::path& data,
                                              std::span<const RoomAccess> rooms);

void add_server_key(std::span<RoomLock> locks, const PublicKey& key);

/// Writes nothing if the file has them already.
Status save_room_locks(const std::filesystem::path& data, const std::vector<RoomLock>& locks);

}  // namespace chicane
