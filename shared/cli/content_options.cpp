#include "shared/cli/content_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/cli/output.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

/// A built-in name wins over a file that happens to be called the same.
template <class Names>
bool names_replay(const std::string& name, const Names& builtin) {
  return std::ranges::count(builtin, name) == 0 && is_replay_file(name);
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    print_warning(warning);
  }
}

}  // namespace

void add_track_flags(Command& command, ContentOptions& options) {
  command.text("--track", options.track,
               fmt::format("A built-in track ({}), a track file, or a ghost or replay",
                           fmt::join(builtin_track_names(), ", ")));
  add_geojson_flags(command, options.track_options);
}

void add_geojson_flags(Command& command, TrackOptions& options) {
  command.number("--track-width-m", options.width_m, min_road_width_m, max_road_width_m,
                 fmt::format("The road's width, for GeoJSON (default {})", default_road_width_m));
  command.text("--circuit", options.circuit,
               "Which of a GeoJSON file's circuits: its name or its number");
}

void add_car_flag(Command& command, ContentOptions& options) {
  command.text("--car", options.car,
               fmt::format("A built-in car ({}), a car file, or a ghost or replay",
                           fmt::join(builtin_car_names(), ", ")));
}

Result<std::shared_ptr<const Track>> resolve_track(const ContentOptions& options,
                                                   std::vector<std::string>& warnings) {
  if (!names_replay(options.track, builtin_track_names())) {
    return load_track(options.track, options.track_options, warnings);
  }
  const Result<Replay> replay = open_replay_file(options.track);
  CHICANE_TRY(replay);
  return replay->scene.track;
}

Result<std::shared_ptr<const Track>> resolve_track(const ContentOptions& options) {
  std::vector<std::string> warnings;
  Result<std::shared_ptr<const Track>> track = resolve_track(options, warnings);
  print_warnings(warnings);
  return track;
}

Result<std::shared_ptr<const CarModel>> resolve_car(const ContentOptions& options) {
  if (!names_replay(options.car, builtin_car_names())) {
    std::vector<std::string> warnings;
    Result<std::shared_ptr<const CarModel>> car = load_car(options.car, warnings);
    print_warnings(warnings);
    return car;
  }
  const Result<Replay> replay = open_replay_file(options.car);
  CHICANE_TRY(replay);
  const auto& models = replay->scene.models;
  if (models.size() > 1) {
    print_warning(fmt::format("{}: it has {} cars; taking the first, '{}'", options.car,
                              models.size(), models.front()->spec().name));
  }
  return models.front();
}

Result<Scene> resolve_scene(const ContentOptions& options) {
  const Result<std::shared_ptr<const Track>> track = resolve_track(options);
  CHICANE_TRY(track);
  const Result<std::shared_ptr<const CarModel>> car = resolve_car(options);
  CHICANE_TRY(car);
  return Scene{*track, {*car}};
}

}  // namespace chicane
