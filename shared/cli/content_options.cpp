#include "shared/cli/content_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/cli/output.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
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
  add_track_option_flags(command, options.track_options);
}

void add_track_option_flags(Command& command, TrackOptions& options) {
  command.text("--circuit", options.circuit, "Which of a map's laps: its number or its name");
  command.text("--track-right", options.right_edge,
               "A map of the road's right edge; the track is then its left edge");
  command.number("--track-width-m", options.width_m, min_road_width_m, max_road_width_m,
                 fmt::format("The road's width wherever the file has none (for a map, {})",
                             default_road_width_m));
  command.flag("--track-replace-widths", options.replace_widths,
               "Use that width even where the file has its own");
  command.number("--track-scale", options.scale, min_track_scale, max_track_scale,
                 "Multiplies the file's lengths");
  command.number("--track-start-m", options.start_m, -max_lap_m, max_lap_m,
                 "Moves the start line this far along the lap, before any reversing");
  command.flag("--track-reverse", options.reverse, "Race the other way round");
  command.text("--track-name", options.name, "The name that people see");
  command.choice("--track-pit-side", options.pit_side,
                 {pit_side_names.begin(), pit_side_names.end()}, "Which side the pit lane is on");
  command.number("--track-pit-entry-m", options.pit_entry_m, -max_lap_m, max_lap_m,
                 "The station at which the pit lane leaves the road");
  command.number("--track-pit-exit-m", options.pit_exit_m, -max_lap_m, max_lap_m,
                 "The station at which it has joined the road again");
  command.number("--track-pit-limit-kph", options.pit_limit_kph, min_pit_limit_kph,
                 max_pit_limit_kph, "The pit lane's speed limit");
}

void add_car_flag(Command& command, ContentOptions& options) {
  command.text("--car", options.car,
               fmt::format("A built-in car ({}), a car file, or a ghost or replay",
                           fmt::join(builtin_car_names(), ", ")));
}

Result<std::shared_ptr<const Track>> resolve_track(const ContentOptions& options, ImportLog& log) {
  if (!names_replay(options.track, builtin_track_names())) {
    return load_track(options.track, options.track_options, log);
  }
  const Result<Replay> replay = open_replay_file(options.track);
  CHICANE_TRY(replay);
  return import_track(encode_track(replay->scene.track->spec()), options.track,
                      options.track_options, log);
}

Result<std::shared_ptr<const Track>> resolve_track(const ContentOptions& options) {
  ImportLog log;
  Result<std::shared_ptr<const Track>> track = resolve_track(options, log);
  print_warnings(log.warnings);
  return track;
}

Result<std::vector<Circuit>> resolve_circuits(const ContentOptions& options, ImportLog& log) {
  return names_replay(options.track, builtin_track_names())
             ? std::vector<Circuit>()
             : list_circuits(options.track, options.track_options, log);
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
