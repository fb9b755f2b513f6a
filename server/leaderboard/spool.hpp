// The live laps that the database does not have yet: a folder of files TIME-ID@LOCK.ghost.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

struct SpooledLap {
  std::filesystem::path file;
  Microseconds entered_us = 0;
  /// The locked room that it was set in, or empty for an open one. The first release did not say.
  std::optional<std::string> lock;
};

/// When it returns, the lap survives a crash or a loss of power. It makes the folder.
Status spool_lap(const std::filesystem::path& folder, Microseconds entered_us,
                 std::string_view ghost_id, std::string_view lock, ByteView ghost);

/// The oldest comes first. It also clears away what a crash left half written.
std::vector<SpooledLap> list_spool(const std::filesystem::path& folder);

}  // namespace chicane
