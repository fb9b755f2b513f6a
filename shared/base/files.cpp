#include "shared/base/files.hpp"

#include <cerrno>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace chicane {
namespace {

namespace fs = std::filesystem;

bool write_all(const fs::path& path, const char* mode, ByteView bytes) {
  std::FILE* file = std::fopen(path.string().c_str(), mode);
  if (file == nullptr) {
    return false;
  }
  const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1;
  return std::fclose(file) == 0 && written;
}

}  // namespace

Error file_error(const fs::path& path, std::string_view action) {
  const std::string cause = std::generic_category().message(errno);
  return fail("{}: cannot {}: {}", path.string(), action, cause);
}

// EINVAL is from a device, or a file system, that cannot.
Status flush_to_disk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) {
    return file_error(path, "open");
  }
  Status flushed = fsync(descriptor) == 0 || errno == EINVAL ? Status() : file_error(path, "write");
  close(descriptor);
  return flushed;
}

Result<Bytes> read_file(const fs::path& path, std::size_t max_bytes) {
  const FileHandle file(std::fopen(path.string().c_str(), "rb"));
  if (!file) {
    return file_error(path, "read");
  }
  Bytes bytes;
  std::array<std::uint8_t, 65536> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    if (bytes.size() + count > max_bytes) {
      return fail("{}: too large; expected at most {} bytes", path.string(), max_bytes);
    }
    bytes.insert(bytes.end(), block.data(), block.data() + count);
  }
  if (std::ferror(file.get()) != 0) {
    return file_error(path, "read");
  }
  return bytes;
}

Status write_file(const fs::path& path, ByteView bytes) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    // Renaming would replace the link, pipe or device itself.
    return write_all(path, "wb", bytes) ? Status() : file_error(path, "write");
  }
  fs::path draft = path;
  draft += fmt::format(".{:08x}.part", std::random_device()());
  if (!write_all(draft, "wbx", bytes) ||
      std::rename(draft.string().c_str(), path.string().c_str()) != 0) {
    const Error failure = file_error(path, "write");
    fs::remove(draft, error);
    return failure;
  }
  return {};
}

Status write_file(const fs::path& path, std::string_view text) {
  return write_file(path, bytes_of(text));
}

Status make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return error ? fail("{}: cannot make the folder: {}", folder.string(), error.message())
               : Status();
}

}  // namespace chicane
