// What the readers of maps and GPS logs make of their files: lines on the globe.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

inline constexpr std::size_t max_map_lines = 20'000;
inline constexpr std::size_t max_map_points = 500'000;
inline constexpr std::size_t max_map_name_bytes = 200;
inline constexpr std::size_t max_layouts_of_line = 16;

/// Longitude and latitude in degrees, as x and y, and the height in metres.
using GeoPoint = Position;

enum class LineUse {
  unknown,  // The file does not say, as in a drawing.
  raceway,
  pit_lane,
  other,  // A street, a building or an area.
};

/// How the points came about, which decides whether they may hold several laps, and noise.
enum class LineOrigin {
  mapped,    // At most one lap.
  drawn,     // It may run on past its start.
  recorded,  // By a GPS receiver.
};

struct MapLine {
  std::vector<GeoPoint> points;  // On a one-way line, in the order of driving.
  std::vector<double> times_s;   // Of each point, rising, if a log gives them all.
  bool has_heights = false;
  std::string name;
  std::string id;
  LineUse use = LineUse::unknown;
  LineOrigin origin = LineOrigin::mapped;
  bool one_way = false;
  std::optional<double> width_m;
  std::string width_tag;             // As the file has it, whether or not it was understood.
  std::vector<std::string> layouts;  // The circuit relations that it is part of, by name.
  bool has_holes = false;
  /// A whole lap in GeoJSON starts at its first point and has one width, whatever else it says.
  bool taken_as_drawn = false;
  Status fault;  // Why its points cannot be used. It matters only if the line does.
};

struct MapData {
  std::string name;  // Its file's, without the ending.
  std::vector<MapLine> lines;
  std::vector<GeoPoint> start_marks;
  Status skipped;  // What was not understood, and may have been a line.
};

inline Status check_map_size(std::size_t lines, std::size_t points) {
  if (lines > max_map_lines || points > max_map_points) {
    return fail("more than {} {}; expected an export of the circuit alone",
                lines > max_map_lines ? max_map_lines : max_map_points,
                lines > max_map_lines ? "lines" : "points");
  }
  return {};
}

/// Latitude first, as a map's search box takes it.
inline std::string describe_point(const GeoPoint& point) {
  return fmt::format("({:.6f}, {:.6f})", point.y, point.x);
}

inline Status check_on_globe(const GeoPoint& point) {
  if (abs(point.x) > 180 || abs(point.y) > 90) {
    return fail("[{}, {}] is not on the globe; expected longitude and latitude, in degrees",
                point.x, point.y);
  }
  return abs(point.z) > max_coordinate_m ? coordinate_out_of_range() : Status();
}

}  // namespace chicane
