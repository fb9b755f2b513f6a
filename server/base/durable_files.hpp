// Files that outlast a loss of power: whole, or as they were before.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "shared/base/files.hpp"

namespace chicane {

/// It ends the name of a file or folder that is not whole yet.
inline constexpr std::string_view draft_extension = ".part";

enum class Durability : std::uint8_t {
  /// Handed to the system, so it outlasts the process.
  cached,
  /// On the disk. That takes some milliseconds a file.
  flushed,
};

/// Gives a finished file, or a folder of files, its name.
Status publish_draft(const std::filesystem::path& draft, const std::filesystem::path& path,
                     Durability durability);

// As `write_file` and `make_folder`, and flushed.
Status write_durable_file(const std::filesystem::path& path, ByteView bytes);
Status make_durable_folder(const std::filesystem::path& folder);

/// Replaces the file in one step, and makes its folder if that is missing.
Status write_in_folder(const std::filesystem::path& path, ByteView bytes, Durability durability);

}  // namespace chicane
