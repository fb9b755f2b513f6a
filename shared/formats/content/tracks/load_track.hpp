// From a name or a file to a track. docs/tracks.md describes the files.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"
#include "shared/formats/content/tracks/circuit.hpp"
#include "shared/formats/content/tracks/track_options.hpp"
#include "shared/physics/track/track.hpp"

namespace chicane {

inline constexpr std::string_view default_track_name = "circuit";
inline constexpr std::size_t max_track_file_bytes = std::size_t{32} << 20U;

std::vector<std::string_view> builtin_track_names();
/// The TOML of a built-in track, or nothing for any other name.
std::string_view builtin_track_source(std::string_view name);

/// A built-in track, or a file of any kind that we read. Errors and warnings name the file.
Result<std::shared_ptr<const Track>> load_track(std::string_view name_or_path,
                                                const TrackOptions& options, ImportLog& log);
/// The same for a caller that shows no notes.
Result<std::shared_ptr<const Track>> load_track(std::string_view name_or_path,
                                                const TrackOptions& options,
                                                std::vector<std::string>& warnings);

/// The same for a file that is in memory. Its name tells TOML from CSV, and names the track.
Result<std::shared_ptr<const Track>> import_track(ByteView bytes, std::string_view file_name,
                                                  const TrackOptions& options, ImportLog& log);

/// The laps that `TrackOptions::circuit` chooses from. None, unless the file is a map.
Result<std::vector<Circuit>> list_circuits(std::string_view name_or_path,
                                           const TrackOptions& options, ImportLog& log);

}  // namespace chicane
