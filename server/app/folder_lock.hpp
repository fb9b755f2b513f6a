// Keeps a second server out of a data folder, where it would prune the first one's replays.
//
// Whoever uses the folder locks server.lock. A server first locks the folder itself, to say that it
// wants it. `--deliver` locks deliver.lock instead, and leaves when a server wants the folder.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "shared/base/files.hpp"

namespace chicane {

/// The system lets go of it when the process ends, however it does.
using FolderLock = std::vector<FileHandle>;

/// A server that was told to stop a moment ago still holds it, so this waits a while. For a
/// `--deliver` it waits as long as that takes to leave.
Result<FolderLock> lock_folder(const std::filesystem::path& folder);

// These two give nothing, at once, if the folder is in use.
/// Keeps other servers of a pool away, until this one has come as far as `lock_folder`.
Result<std::optional<FolderLock>> claim_folder(const std::filesystem::path& folder);
Result<std::optional<FolderLock>> lock_folder_for_delivery(const std::filesystem::path& folder);

bool is_folder_wanted(const std::filesystem::path& folder);

}  // namespace chicane
