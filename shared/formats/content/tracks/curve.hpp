// A smooth closed curve through a file's points.
//
// It is a polygon whose corners are rounded by parabolas, each no longer than the shorter side
// beside it, and moved outwards until the curve meets the points. For evenly spaced points that is
// the quadratic spline. Unlike a cubic spline, it leaves a long side between two corners straight.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

struct Curve {
  std::vector<Plan> line;
  std::vector<double> stations_m;  // Of each point that it was drawn through.
  double lap_m = 0;
};

/// Says where in the file a point is, such as "line 12".
using PointName = std::function<std::string(std::size_t index)>;

/// For a file whose points are a list.
inline std::string point_name(std::size_t index) {
  return fmt::format("point {}", index + 1);
}

/// Relative to an origin, and rounded so that the origin's own size leaves no trace.
Position local_place(const Position& place_m, const Position& origin_m);

/// Fails if the points, which are relative to the first, look like longitude and latitude.
Status check_in_metres(const std::vector<Plan>& points, const Position& first_m);

/// Nearer than this to the last point, a point shows the survey's noise and not the road.
inline constexpr double min_point_spacing_m = 1.5;

/// The points to keep: not those that repeat or crowd the last one kept, or the first.
std::vector<std::size_t> spaced_out(const std::vector<Plan>& points);

template <class T>
std::vector<T> picked(const std::vector<T>& items, const std::vector<std::size_t>& indices) {
  std::vector<T> chosen;
  chosen.reserve(indices.size());
  for (const std::size_t index : indices) {
    chosen.push_back(items[index]);
  }
  return chosen;
}

/// The points are spaced out. A sharp corner is rounded over at most `sharp_reach_m` each way.
Result<Curve> curve_through(const std::vector<Plan>& points, double sharp_reach_m,
                            const PointName& name_of);

/// The length of a closed polygon.
double perimeter_m(const std::vector<Plan>& points);

/// The angle between two directions, from 0 to 180.
double turn_deg(Plan from, Plan to);

/// The nearest whole number.
double nearest_whole(double value);

}  // namespace chicane
