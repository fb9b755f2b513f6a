#include "shared/formats/content/tracks/load_track.hpp"

#include <array>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/content/tracks/lay_track.hpp"
#include "shared/formats/content/tracks/readers.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/text/text.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

/// The name and the TOML of each.
constexpr auto builtin_tracks = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/tracks.inc"
});

void warn_of_unused(const TrackOptions& options, std::vector<std::string>& warnings) {
  if (options.width_m || !options.circuit.empty()) {
    warnings.emplace_back("a track width and a circuit are for GeoJSON, and change nothing here");
  }
}

Result<Outline> read_outline(const TextFile& file, const TrackOptions& options,
                             std::vector<std::string>& warnings) {
  if (trimmed(file.text).empty()) {
    return fail("the file is empty; expected a track in CSV, GeoJSON or TOML");
  }
  const std::string extension = lower_case(std::filesystem::path(file.path).extension().string());
  if (extension.ends_with("json") || trimmed(file.text).starts_with('{')) {
    return read_geojson_track(file, options, warnings);
  }
  warn_of_unused(options, warnings);
  return extension == ".toml" ? read_toml_track(file) : read_csv_track(file, warnings);
}

Result<Track> read_track(ByteView bytes, const std::filesystem::path& file,
                         const TrackOptions& options, std::vector<std::string>& warnings) {
  const FloatEnvironment environment;
  if (is_encoded_track(bytes)) {
    warn_of_unused(options, warnings);
    return decode_track(bytes);
  }
  if (bytes.size() > max_track_file_bytes) {
    return fail("the file has {} bytes; expected at most {}", bytes.size(), max_track_file_bytes);
  }
  const Result<TextFile> text = decode_text(bytes, file.string());
  CHICANE_TRY(text);
  Result<Outline> outline = read_outline(*text, options, warnings);
  CHICANE_TRY(outline);
  const std::string name = printable(outline->name.empty() ? file.stem().string() : outline->name);
  outline->name = clipped(name, max_track_name_bytes);
  return lay_track(*outline, warnings);
}

}  // namespace

std::vector<std::string_view> builtin_track_names() {
  const auto names = std::views::keys(builtin_tracks);
  return {names.begin(), names.end()};
}

Result<std::shared_ptr<const Track>> load_track(std::string_view name_or_path,
                                                const TrackOptions& options,
                                                std::vector<std::string>& warnings) {
  for (const auto& [name, toml] : builtin_tracks) {
    if (name == name_or_path) {
      return import_track(bytes_of(toml), fmt::format("{}.toml", name), options, warnings);
    }
  }
  const std::filesystem::path path(name_or_path);
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) {
    return fail("{}: there is no such file, and the built-in tracks are {}",
                printable(name_or_path), fmt::join(builtin_track_names(), ", "));
  }
  const Result<Bytes> bytes = read_file(path, max_track_file_bytes);
  CHICANE_TRY(bytes);
  return import_track(*bytes, name_or_path, options, warnings);
}

Result<std::shared_ptr<const Track>> import_track(ByteView bytes, std::string_view file_name,
                                                  const TrackOptions& options,
                                                  std::vector<std::string>& warnings) {
  std::vector<std::string> found;
  Result<Track> track = within(printable(file_name), read_track(bytes, file_name, options, found));
  CHICANE_TRY(track);
  for (const std::string& warning : found) {
    warnings.push_back(fmt::format("{}: {}", printable(file_name), warning));
  }
  return std::make_shared<const Track>(*std::move(track));
}

}  // namespace chicane
