// One reader for each kind of track file. Each takes text from `decode_text`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

/// A centre line or a pair of bounds, as the header says.
Result<Outline> read_csv_track(std::string_view text, std::vector<std::string>& warnings);

Result<Outline> read_geojson_track(std::string_view text, const TrackOptions& options,
                                   std::vector<std::string>& warnings);

Result<Outline> read_toml_track(std::string_view text);

}  // namespace chicane
