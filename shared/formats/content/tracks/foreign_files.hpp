// Names the files that people take for a track, and that we do not read.
#pragma once

#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

inline constexpr std::string_view expected_track_kinds =
    "expected a track in CSV, GeoJSON, GPX, KML, OpenStreetMap XML, TORCS XML or TOML";

/// For a file that could not be read. An error says what it is, and how to go on from there.
Status check_not_foreign(ByteView bytes, bool is_text);

/// For a table without widths, which would otherwise pass for a centre line.
Status check_not_cones(std::string_view text);

}  // namespace chicane
