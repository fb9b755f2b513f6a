// Keeps a second server out of a data folder, where it would prune the first one's replays.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include <sys/file.h>

#include "shared/base/files.hpp"

namespace chicane {

/// The system lets go of it when the process ends, however it does.
using FolderLock = std::shared_ptr<std::FILE>;

inline Result<FolderLock> lock_folder(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / "server.lock";
  std::FILE* file = std::fopen(path.c_str(), "ae");
  if (file == nullptr) {
    return file_error(path, "write");
  }
  FolderLock lock(file, [](std::FILE* open) { std::fclose(open); });
  if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0) {
    return fail("{}: another server is using this folder; give each its own --data",
                folder.string());
  }
  return lock;
}

}  // namespace chicane
