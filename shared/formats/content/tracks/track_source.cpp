#include "shared/formats/content/tracks/track_source.hpp"

#include "shared/formats/content/tracks/adjustments.hpp"
#include "shared/formats/content/tracks/foreign_files.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/formats/content/tracks/maps/map_readers.hpp"
#include "shared/formats/content/tracks/readers.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

template <class Content>
Result<TrackSource> as_source(Result<Content> content) {
  CHICANE_TRY(content);
  return TrackSource(*std::move(content));
}

/// For a file that states its road exactly, so that scaling it afterwards loses nothing.
Result<TrackSource> designed_source(Result<Outline> outline, const TrackOptions& options,
                                    ImportLog& log) {
  CHICANE_TRY(outline);
  CHICANE_TRY(scale_outline(*outline, options));
  warn_of_unused_width(options, log);
  return as_source(std::move(outline));
}

Result<TrackSource> read_xml_source(const TextFile& file, const TrackOptions& options,
                                    ImportLog& log) {
  const Result<XmlDocument> xml = XmlDocument::parse(file);
  CHICANE_TRY(xml);
  const std::string root = xml_name(xml->root());
  if (root == "params") {
    return designed_source(read_torcs_track(*xml, log), options, log);
  }
  if (root == "osm") {
    return as_source(read_osm_map(*xml, log));
  }
  if (root == "kml") {
    return as_source(read_kml_map(*xml, log));
  }
  if (root == "gpx") {
    return as_source(read_gpx_map(*xml));
  }
  return fail("this is XML that starts with the element {}; {}", excerpt(root),
              expected_track_kinds);
}

Result<TrackSource> read_text_source(const TextFile& file, const TrackOptions& options,
                                     ImportLog& log) {
  const std::string_view text = trimmed(file.text);
  if (text.empty()) {
    return fail("the file is empty; {}", expected_track_kinds);
  }
  const std::string extension = lower_case(std::filesystem::path(file.path).extension().string());
  // A table's title may start with a bracket too, but its last row does not end with one.
  if (text.starts_with('<') && (text.ends_with('>') || !has_track_columns(file))) {
    return read_xml_source(file, options, log);
  }
  if (extension.ends_with("json") || text.starts_with('{')) {
    return as_source(read_geojson_map(file));
  }
  if (extension == ".toml") {
    return designed_source(read_toml_track(file), options, log);
  }
  return !has_track_columns(file) && is_csv_map(file)
             ? as_source(read_csv_map(file, log))
             : as_source(read_csv_track(file, options, log));
}

}  // namespace

Result<TrackSource> read_track_source(ByteView bytes, const std::filesystem::path& file,
                                      const TrackOptions& options, ImportLog& log) {
  if (bytes.size() > max_track_file_bytes) {
    return fail("the file has {} bytes; expected at most {}", bytes.size(), max_track_file_bytes);
  }
  const Result<TextFile> text = decode_text(bytes, file.string());
  Result<TrackSource> source = text ? read_text_source(*text, options, log) : text.error();
  if (!source) {
    CHICANE_TRY(check_not_foreign(bytes, static_cast<bool>(text)));
  } else if (MapData* map = std::get_if<MapData>(&*source)) {
    map->name = file.stem().string();
  }
  return source;
}

}  // namespace chicane
