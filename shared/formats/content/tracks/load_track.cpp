#include "shared/formats/content/tracks/load_track.hpp"

#include <array>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/content/tracks/adjustments.hpp"
#include "shared/formats/content/tracks/lay_track.hpp"
#include "shared/formats/content/tracks/maps/circuits.hpp"
#include "shared/formats/content/tracks/maps/map_track.hpp"
#include "shared/formats/content/tracks/pit_placement.hpp"
#include "shared/formats/content/tracks/track_source.hpp"
#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

/// The name and the TOML of each.
constexpr auto builtin_tracks = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/tracks.inc"
});

std::string track_name(std::string_view name) {
  return std::string(clipped(printable(name), max_track_name_bytes));
}

/// Its kerbs and barriers were placed for the road as it is, so only its name and its pit lane can
/// change.
Result<Track> read_canonical(ByteView bytes, const TrackOptions& options, ImportLog& log) {
  if (changes_road(options) || !options.right_edge.empty()) {
    return fail("a canonical track cannot be changed; expected the file that it was made from");
  }
  warn_of_unused_width(options, log);
  warn_of_unused_circuit(options, log);
  Result<Track> track = decode_track(bytes);
  CHICANE_TRY(track);
  const PitLaneWish own_lane = placed_wish(track->spec());
  track = place_pit_lane(*std::move(track), own_lane, options, log);
  if (!track || options.name.empty()) {
    return track;
  }
  TrackSpec spec = track->spec();
  spec.name = track_name(options.name);
  return Track::build(std::move(spec));
}

Result<MapData> read_right_edge(const std::string& path, ImportLog& log) {
  const Result<Bytes> bytes = read_file(path, max_track_file_bytes);
  CHICANE_TRY(bytes);
  Result<TrackSource> source = within(printable(path), read_track_source(*bytes, path, {}, log));
  CHICANE_TRY(source);
  if (!std::holds_alternative<MapData>(*source)) {
    return fail("{}: expected an edge in KML, GPX or GeoJSON", printable(path));
  }
  return std::get<MapData>(*std::move(source));
}

Result<Outline> outline_of_source(TrackSource source, const TrackOptions& options, ImportLog& log) {
  if (std::holds_alternative<Outline>(source)) {
    if (!options.right_edge.empty()) {
      return fail("--track-right needs the left edge here, in KML, GPX or GeoJSON");
    }
    warn_of_unused_circuit(options, log);
    return std::get<Outline>(std::move(source));
  }
  if (options.right_edge.empty()) {
    return outline_of_map(std::get<MapData>(source), options, log);
  }
  const Result<MapData> right = read_right_edge(options.right_edge, log);
  CHICANE_TRY(right);
  return outline_between_maps(std::get<MapData>(source), *right, options, log);
}

Result<Track> read_track(ByteView bytes, const std::filesystem::path& file,
                         const TrackOptions& options, ImportLog& log) {
  const FloatEnvironment environment;
  if (is_encoded_track(bytes)) {
    return read_canonical(bytes, options, log);
  }
  Result<TrackSource> source = read_track_source(bytes, file, options, log);
  CHICANE_TRY(source);
  Result<Outline> outline = outline_of_source(*std::move(source), options, log);
  CHICANE_TRY(outline);
  CHICANE_TRY(adjust_outline(*outline, options, log));
  const std::string own_name = outline->name.empty() ? file.stem().string() : outline->name;
  outline->name =
      track_name(options.name.empty() ? adjusted_name(own_name, options) : options.name);
  Result<Track> track = lay_track(*outline, log);
  CHICANE_TRY(track);
  return place_pit_lane(*std::move(track), outline->pit_lane, options, log);
}

struct TrackFile {
  Bytes bytes;
  std::string name;
};

Result<TrackFile> open_track(std::string_view name_or_path) {
  if (const std::string_view toml = builtin_track_source(name_or_path); !toml.empty()) {
    return TrackFile{{toml.begin(), toml.end()}, fmt::format("{}.toml", name_or_path)};
  }
  const std::filesystem::path path(name_or_path);
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) {
    return fail("{}: there is no such file, and the built-in tracks are {}",
                printable(name_or_path), fmt::join(builtin_track_names(), ", "));
  }
  Result<Bytes> bytes = read_file(path, max_track_file_bytes);
  CHICANE_TRY(bytes);
  return TrackFile{*std::move(bytes), path.string()};
}

void add_to_log(ImportLog& log, std::string_view file_name, const ImportLog& found) {
  for (const std::string& warning : found.warnings) {
    log.warnings.push_back(fmt::format("{}: {}", printable(file_name), warning));
  }
  log.notes.insert(log.notes.end(), found.notes.begin(), found.notes.end());
}

Result<std::vector<Circuit>> read_circuits(const TrackFile& file, const TrackOptions& options,
                                           ImportLog& log) {
  const FloatEnvironment environment;
  if (is_encoded_track(file.bytes)) {
    return std::vector<Circuit>();
  }
  ImportLog found;
  const Result<TrackSource> source = read_track_source(file.bytes, file.name, options, found);
  CHICANE_TRY(source);
  const MapData* map = std::get_if<MapData>(&*source);
  if (map == nullptr) {
    return std::vector<Circuit>();
  }
  Result<std::vector<Circuit>> circuits = describe_circuits(*map, options.scale, found);
  add_to_log(log, file.name, found);
  return circuits;
}

}  // namespace

std::vector<std::string_view> builtin_track_names() {
  const auto names = std::views::keys(builtin_tracks);
  return {names.begin(), names.end()};
}

std::string_view builtin_track_source(std::string_view name) {
  for (const auto& [builtin, toml] : builtin_tracks) {
    if (builtin == name) {
      return toml;
    }
  }
  return {};
}

Result<std::shared_ptr<const Track>> load_track(std::string_view name_or_path,
                                                const TrackOptions& options, ImportLog& log) {
  const Result<TrackFile> file = open_track(name_or_path);
  CHICANE_TRY(file);
  return import_track(file->bytes, file->name, options, log);
}

Result<std::shared_ptr<const Track>> load_track(std::string_view name_or_path,
                                                const TrackOptions& options,
                                                std::vector<std::string>& warnings) {
  ImportLog log;
  Result<std::shared_ptr<const Track>> track = load_track(name_or_path, options, log);
  warnings.insert(warnings.end(), log.warnings.begin(), log.warnings.end());
  return track;
}

Result<std::shared_ptr<const Track>> import_track(ByteView bytes, std::string_view file_name,
                                                  const TrackOptions& options, ImportLog& log) {
  ImportLog found;
  Result<Track> track = within(printable(file_name), read_track(bytes, file_name, options, found));
  CHICANE_TRY(track);
  add_to_log(log, file_name, found);
  return std::make_shared<const Track>(*std::move(track));
}

Result<std::vector<Circuit>> list_circuits(std::string_view name_or_path,
                                           const TrackOptions& options, ImportLog& log) {
  const Result<TrackFile> file = open_track(name_or_path);
  CHICANE_TRY(file);
  return within(printable(file->name), read_circuits(*file, options, log));
}

}  // namespace chicane
