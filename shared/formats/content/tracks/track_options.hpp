// What a user adds to a track file, and what importing it tells them back.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace chicane {

inline constexpr double default_road_width_m = 12;
inline constexpr double min_track_scale = 0.0001;
inline constexpr double max_track_scale = 10'000;

/// Messages call these by their flags, such as `--track-width-m`.
struct TrackOptions {
  std::optional<double> width_m;  // Wherever the file has none.
  std::string circuit;            // Which of several: its name or its number.
  bool replace_widths = false;    // `width_m` holds even where the file has a width.
  std::string right_edge;         // A second file. The first is then the left edge.
  double scale = 1;
  double start_m = 0;  // How far the start line moves, in the file's own direction.
  bool reverse = false;
  std::string name;
  // These place the pit lane, over what the file says. Stations are those of the changed track.
  std::string pit_side;  // One of `pit_side_names`.
  std::optional<int> pit_entry_m;
  std::optional<int> pit_exit_m;
  std::optional<int> pit_limit_kph;

  bool operator==(const TrackOptions&) const = default;
};

struct ImportLog {
  /// Of what may be a mistake.
  std::vector<std::string> warnings;
  /// Of what was assumed or changed as a matter of course. Only `chicane track` shows them.
  std::vector<std::string> notes;
};

}  // namespace chicane
