// Reads replays and ghosts from disk.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "shared/formats/replay/seal.hpp"

namespace chicane {

/// Keeps the file open, and reads it a record at a time. The error does not name the file.
Result<ReplaySource> file_source(const std::filesystem::path& path);

/// The same for a file that is open already.
ReplaySource open_file_source(const std::shared_ptr<std::FILE>& file, std::uint64_t size);

/// The error names the file.
Result<Replay> open_replay_file(const std::filesystem::path& path);

/// Whether it is a file that starts as a ghost or a replay does.
bool is_replay_file(const std::filesystem::path& path);

}  // namespace chicane
