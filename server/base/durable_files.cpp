#include "server/base/durable_files.hpp"

#include <cstdio>

namespace chicane {
namespace {

namespace fs = std::filesystem;

Status flush_with_contents(const fs::path& path) {
  std::error_code no_folder;
  for (fs::directory_iterator next(path, no_folder), end; next != end; next.increment(no_folder)) {
    CHICANE_TRY(flush_to_disk(next->path()));
  }
  return flush_to_disk(path);
}

}  // namespace

Status publish_draft(const fs::path& draft, const fs::path& path, Durability durability) {
  const bool flushes = durability == Durability::flushed;
  CHICANE_TRY(flushes ? flush_with_contents(draft) : Status());
  if (std::rename(draft.c_str(), path.c_str()) != 0) {
    return file_error(path, "write");
  }
  return flushes ? flush_to_disk(path.parent_path() / ".") : Status();
}

Status write_durable_file(const fs::path& path, ByteView bytes) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    // Renaming would replace the link or device itself.
    const Status written = write_file(path, bytes);
    return written ? flush_to_disk(path) : written;
  }
  const fs::path draft = fs::path(path) += draft_extension;
  const Status written = write_file(draft, bytes);
  Status published = written ? publish_draft(draft, path, Durability::flushed) : written;
  if (!published) {
    fs::remove(draft, ignored);
  }
  return published;
}

Status make_durable_folder(const fs::path& folder) {
  if (std::error_code ignored; fs::is_directory(folder, ignored)) {
    return {};
  }
  const Status made = make_folder(folder);
  return made ? flush_to_disk(folder / "..") : made;
}

Status write_in_folder(const fs::path& path, ByteView bytes, Durability durability) {
  CHICANE_TRY(make_durable_folder(path.parent_path()));
  return durability == Durability::flushed ? write_durable_file(path, bytes)
                                           : write_file(path, bytes);
}

}  // namespace chicane
