// The flags `--track` and `--car`, which mean the same to every command.
#pragma once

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

/// `--track`, and the flags of `add_geojson_flags`.
void add_track_flags(Command& command, ContentOptions& options);
/// `--track-width-m` and `--circuit`.
void add_geojson_flags(Command& command, TrackOptions& options);
void add_car_flag(Command& command, ContentOptions& options);

/// These print their warnings. Of a replay's several cars, the first is taken.
Result<std::shared_ptr<const Track>> resolve_track(const ContentOptions& options);
Result<std::shared_ptr<const CarModel>> resolve_car(const ContentOptions& options);

/// Both, with the default settings.
Result<Scene> resolve_scene(const ContentOptions& options);

/// For a caller that reports the warnings itself.
Result<std::shared_ptr<const Track>> resolve_track(const ContentOptions& options,
                                                   std::vector<std::string>& warnings);

}  // namespace chicane
