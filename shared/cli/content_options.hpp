// The flags `--track` and `--car`, which mean the same to every command.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "shared/cli/command_line.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

/// Each name is a built-in one, a source file, a canonical file, or a ghost or replay.
struct ContentOptions {
  std::string track{default_track_name};
  TrackOptions track_options;
  std::string car{default_car_name};
};

inline constexpr std::array track_option_flags{
    "--circuit",        "--track-right",       "--track-width-m",    "--track-replace-widths",
    "--track-scale",    "--track-start-m",     "--track-reverse",    "--track-name",
    "--track-pit-side", "--track-pit-entry-m", "--track-pit-exit-m", "--track-pit-limit-kph"};

/// `--track`, and the flags of `add_track_option_flags`.
void add_track_flags(Command& command, ContentOptions& options);
/// Those of `track_option_flags`.
void add_track_option_flags(Command& command, TrackOptions& options);
void add_car_flag(Command& command, ContentOptions& options);

/// These print their warnings. Of a replay's several cars, the first is taken.
Result<std::shared_ptr<const Track>> resolve_track(const ContentOptions& options);
Result<std::shared_ptr<const CarModel>> resolve_car(const ContentOptions& options);

/// Both, with the default settings.
Result<Scene> resolve_scene(const ContentOptions& options);

/// For a caller that reports the warnings itself.
Result<std::shared_ptr<const Track>> resolve_track(const ContentOptions& options, ImportLog& log);
/// None, unless the track is a map.
Result<std::vector<Circuit>> resolve_circuits(const ContentOptions& options, ImportLog& log);

}  // namespace chicane
