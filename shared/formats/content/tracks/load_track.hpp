// From a name or a file to a track. docs/tracks.md describes the files.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"
#include "shared/formats/content/tracks/outline.hpp"
#include "shared/physics/track/track.hpp"

namespace chicane {

inline constexpr std::string_view default_track_name = "circuit";
inline constexpr std::size_t max_track_file_bytes = std::size_t{32} << 20U;

inline constexpr double default_road_width_m = 12;

/// What a GeoJSON file does not say. Messages call these `--track-width-m` and `--circuit`.
struct TrackOptions {
  std::optional<double> width_m;
  std::string circuit;  // Which of several: its name, or its number from 1.

  bool operator==(const TrackOptions&) const = default;
};

std::vector<std::string_view> builtin_track_names();

/// A built-in track, or a CSV, GeoJSON, TOML or canonical file. Errors and warnings name the file.
Result<std::shared_ptr<const Track>> load_track(std::string_view name_or_path,
                                                const TrackOptions& options,
                                                std::vector<std::string>& warnings);

/// The same for a file that is in memory. Its name tells TOML from CSV, and names the track.
Result<std::shared_ptr<const Track>> import_track(ByteView bytes, std::string_view file_name,
                                                  const TrackOptions& options,
                                                  std::vector<std::string>& warnings);

}  // namespace chicane
