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

Result<std::vector<RoomLock>> load_room_locks(const std::filesystem::path& data);

/// Brings a room's lock up to date with the config. An open room has an empty password.
void revise_lock(std::vector<RoomLock>& locks, const std::string& room, const std::string& password,
                 std::optional<bool> is_public);

void add_server_key(std::span<RoomLock> locks, const PublicKey& key);

/// Writes nothing if the file has them already.
Status save_room_locks(const std::filesystem::path& data, const std::vector<RoomLock>& locks);

}  // namespace chicane
