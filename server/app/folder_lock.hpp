// Keeps a second server out of a data folder, where it would prune the first one's replays.
#pragma once

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <thread>

#include <sys/file.h>

#include "shared/base/files.hpp"

namespace chicane {

/// The system lets go of it when the process ends, however it does.
using FolderLock = std::shared_ptr<std::FILE>;

/// A server that was told to stop a moment ago still holds it, so this waits a while.
inline Result<FolderLock> lock_folder(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / "server.lock";
  std::FILE* file = std::fopen(path.c_str(), "ae");
  if (file == nullptr) {
    return file_error(path, "write");
  }
  FolderLock lock(file, [](std::FILE* open) { std::fclose(open); });
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (flock(fileno(file), LOCK_EX | LOCK_NB) != 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      return fail("{}: another server is using this folder; stop it, or give each its own --data",
                  folder.string());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return lock;
}

}  // namespace chicane
