#include "shared/formats/replay/replay_file.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "shared/base/files.hpp"

namespace chicane {

Result<ReplaySource> file_source(const std::filesystem::path& path) {
  // Only a regular file has a size, so this also keeps us from waiting on a pipe.
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  if (error == std::errc::not_supported) {
    return fail("cannot read: it is a pipe or a device; expected a regular file");
  }
  std::FILE* opened = error ? nullptr : std::fopen(path.string().c_str(), "rb");
  if (opened == nullptr) {
    return fail("cannot read: {}",
                error ? error.message() : std::generic_category().message(errno));
  }
  return open_file_source({opened, CloseFile()}, size);
}

ReplaySource open_file_source(const std::shared_ptr<std::FILE>& file, std::uint64_t size) {
  const auto read = [file](std::uint64_t offset, std::span<std::uint8_t> into) -> Status {
    if (into.empty() || (std::fseek(file.get(), static_cast<long>(offset), SEEK_SET) == 0 &&
                         std::fread(into.data(), into.size(), 1, file.get()) == 1)) {
      return {};
    }
    return fail("cannot read {} bytes at byte {}", into.size(), offset);
  };
  return ReplaySource{.size = size, .read = read, .decompress = decompress_record};
}

Result<Replay> open_replay_file(const std::filesystem::path& path) {
  Result<ReplaySource> source = file_source(path);
  return within(path.string(), source ? open_replay(*std::move(source)) : source.error());
}

bool is_replay_file(const std::filesystem::path& path) {
  const Result<ReplaySource> source = file_source(path);
  return source && has_replay_magic(*source);
}

}  // namespace chicane
