// Where tests find files, and where they may write their own.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace chicane::test {

std::filesystem::path source_file(std::string_view relative);

/// A program in build/bin.
std::filesystem::path program(std::string_view name);

/// Another project's program: the one that `./run test` unpacked, or else the system's.
std::filesystem::path tool(std::string_view name);

/// A real track or tyre, such as "tracks/Monza.csv". These belong to others and are not in the
/// repository. When the file is absent, the program ends with the status of a skipped test.
std::optional<std::filesystem::path> real_data(std::string_view relative);
bool real_data_was_missing();

/// An empty folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace chicane::test
