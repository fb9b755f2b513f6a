#include "server/app/folder_lock.hpp"

#include <cerrno>
#include <chrono>
#include <thread>

#include <sys/file.h>

namespace chicane {
namespace {

constexpr std::chrono::seconds folder_lock_limit{10};
constexpr std::chrono::milliseconds folder_lock_interval{50};

/// Null if somebody else has the lock. The mode is that of `fopen`.
Result<FileHandle> try_to_lock(const std::filesystem::path& path, const char* mode) {
  FileHandle file(std::fopen(path.c_str(), mode));
  if (!file) {
    return file_error(path, mode[0] == 'a' ? "write" : "read");
  }
  if (flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0) {
    return file;
  }
  return errno == EWOULDBLOCK ? Result<FileHandle>(FileHandle()) : file_error(path, "lock");
}

bool is_locked_by_another(const std::filesystem::path& path) {
  const Result<FileHandle> file = try_to_lock(path, "re");
  return file && !*file;
}

}  // namespace

Result<FolderLock> lock_folder(const std::filesystem::path& folder) {
  FolderLock lock;
  auto deadline = std::chrono::steady_clock::now() + folder_lock_limit;
  while (true) {
    // It is taken already if this server has claimed the folder.
    if (Result<FileHandle> wish = try_to_lock(folder, "re"); wish && *wish) {
      lock.push_back(*std::move(wish));
    }
    Result<FileHandle> use = try_to_lock(folder / "server.lock", "ae");
    CHICANE_TRY(use);
    if (*use) {
      lock.push_back(*std::move(use));
      return lock;
    }
    if (is_locked_by_another(folder / "deliver.lock")) {
      deadline = std::chrono::steady_clock::now() + folder_lock_limit;
    } else if (std::chrono::steady_clock::now() > deadline) {
      return fail("{}: another server is using this folder; stop it, or give each its own --data",
                  folder.string());
    }
    std::this_thread::sleep_for(folder_lock_interval);
  }
}

// It makes no file, since a folder that has server.lock and no key counts as damaged.
Result<std::optional<FolderLock>> claim_folder(const std::filesystem::path& folder) {
  Result<FileHandle> wish = try_to_lock(folder, "re");
  CHICANE_TRY(wish);
  std::optional<FolderLock> claim;
  if (*wish && (is_locked_by_another(folder / "deliver.lock") ||
                !is_locked_by_another(folder / "server.lock"))) {
    claim.emplace().push_back(*std::move(wish));
  }
  return claim;
}

Result<std::optional<FolderLock>> lock_folder_for_delivery(const std::filesystem::path& folder) {
  if (is_folder_wanted(folder) || is_locked_by_another(folder / "server.lock")) {
    return std::optional<FolderLock>();
  }
  FolderLock lock;
  for (const char* name : {"deliver.lock", "server.lock"}) {
    Result<FileHandle> file = try_to_lock(folder / name, "ae");
    CHICANE_TRY(file);
    if (!*file) {
      return std::optional<FolderLock>();
    }
    lock.push_back(*std::move(file));
  }
  return std::optional(std::move(lock));
}

bool is_folder_wanted(const std::filesystem::path& folder) {
  return is_locked_by_another(folder);
}

}  // namespace chicane
