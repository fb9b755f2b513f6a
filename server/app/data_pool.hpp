// A folder of data folders, on a disk that outlives the servers that share it.
#pragma once

#include <functional>

#include "server/app/folder_lock.hpp"
#include "server/config/config.hpp"

namespace chicane {

struct PooledFolder {
  std::filesystem::path path;
  FolderLock claim;
};

/// Takes a folder that no live server holds, or else makes one. A session that can be resumed comes
/// first, and then what is undelivered. A folder that fails `check` is logged and passed over.
Result<PooledFolder> take_pooled_folder(
    const ServerConfig& config, const std::function<Status(const std::filesystem::path&)>& check);

/// Whether a server has ever run in it.
bool is_data_folder(const std::filesystem::path& folder);
/// In the order of their names. A pool that is missing has none.
Result<std::vector<std::filesystem::path>> list_data_folders(const std::filesystem::path& pool);

// A note in a pool's folder says that this database had all of it when its last user left.
void note_delivered(const ServerConfig& config);
/// Whoever uses a folder calls this first.
void forget_delivered(const std::filesystem::path& folder);
bool is_delivered(const std::filesystem::path& folder, const std::string& database);

}  // namespace chicane
