// One reader for each kind of file that holds one lap, in metres.
#pragma once

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/track_options.hpp"
#include "shared/text/text_file.hpp"
#include "shared/text/xml_document.hpp"

namespace chicane {

/// Whether a header has the columns of a centre line or of bounds, under our own names for them.
bool has_track_columns(const TextFile& file);

/// A centre line or a pair of bounds, as the header says.
Result<Outline> read_csv_track(const TextFile& file, const TrackOptions& options, ImportLog& log);

Result<Outline> read_toml_track(const TextFile& text);

Result<Outline> read_torcs_track(const XmlDocument& xml, ImportLog& log);

}  // namespace chicane
