// The centre line as evenly spaced points, with no corner too tight to drive.
#pragma once

#include <string>
#include <vector>

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/track_options.hpp"

namespace chicane {

/// A car with a turning radius of 6 m follows this with lock to spare.
inline constexpr double min_corner_radius_m = 9;

/// A smaller change to the road gets no note.
inline constexpr double noticed_movement_m = 0.005;

/// The points are about a metre apart, and their number is even. The first is the start line.
struct CentreLine {
  std::vector<Plan> places;
  std::vector<double> outline_m;  // How far each one comes from the start, along the outline.
  double outline_lap_m = 0;
  double start_m = 0;    // On the outline's own line.
  double direction = 1;  // -1 against that line.

  /// Where the outline's profiles and stretches have a point.
  double profile_m(std::size_t index) const {
    return wrapped_m(start_m + direction * outline_m[index], outline_lap_m);
  }
};

/// Warns of each corner that it has to open up.
Result<CentreLine> draw_centre_line(const Outline& outline, ImportLog& log);

/// Of the circle through three points; positive for a turn to the left.
double curvature_per_m(Plan behind, Plan here, Plan ahead);

/// At each point of a closed line.
std::vector<double> curvatures_per_m(const std::vector<Plan>& places);

/// "at 120 m, 950 m from the start", for the stations of a fault. Those close together are one.
std::string list_places(const std::vector<double>& stations_m);

}  // namespace chicane
