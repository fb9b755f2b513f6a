// Reads replays and ghosts from disk.
#pragma once

#include <filesystem>

#include "shared/formats/replay/seal.hpp"

namespace chicane {

/// Keeps the file open, and reads it a record at a time. The error does not name the file.
Result<ReplaySource> file_source(const std::filesystem::path& path);

/// The error names the file.
Result<Replay> open_replay_file(const std::filesystem::path& path);

/// Whether it is a file that starts as a ghost or a replay does.
bool is_replay_file(const std::filesystem::path& path);

}  // namespace chicane
