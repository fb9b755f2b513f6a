// One reader for each kind of track file.
#pragma once

#include <string>
#include <vector>

#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/formats/content/tracks/outline.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {

/// A centre line or a pair of bounds, as the header says.
Result<Outline> read_csv_track(const TextFile& file, std::vector<std::string>& warnings);

Result<Outline> read_geojson_track(const TextFile& file, const TrackOptions& options,
                                   std::vector<std::string>& warnings);

Result<Outline> read_toml_track(const TextFile& text);

}  // namespace chicane
