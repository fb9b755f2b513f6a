// Tells the kinds of track file apart, and hands each to its reader.
#pragma once

#include <filesystem>
#include <variant>

#include "shared/base/bytes.hpp"
#include "shared/formats/content/tracks/maps/map_data.hpp"
#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/track_options.hpp"

namespace chicane {

/// A file gives either one lap, or a map in which the laps have yet to be found.
using TrackSource = std::variant<Outline, MapData>;

/// An outline has the options' scale already, and their width if the file has none.
Result<TrackSource> read_track_source(ByteView bytes, const std::filesystem::path& file,
                                      const TrackOptions& options, ImportLog& log);

}  // namespace chicane
