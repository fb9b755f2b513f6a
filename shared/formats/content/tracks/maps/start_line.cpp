#include "shared/formats/content/tracks/maps/start_line.hpp"

#include <optional>

#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/maps/projection.hpp"

namespace chicane {
namespace {

/// A mark may be on the road's edge or on a gantry, and the pits lie behind a wall.
constexpr double mark_reach_m = 40;
constexpr double pit_reach_m = 80;

/// The distance along a line of its nearest point, if that is within reach.
std::optional<double> station_near(const std::vector<Plan>& line, Plan place, double reach_m) {
  std::optional<double> nearest_m;
  double station_m = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (const double away_m = length(line[i] - place); away_m < reach_m) {
      reach_m = away_m;
      nearest_m = station_m;
    }
    station_m += length(line[after(i, line.size())] - line[i]);
  }
  return nearest_m;
}

/// Halfway along the longest line that is a pit lane.
std::optional<GeoPoint> middle_of_pits(const MapData& map) {
  constexpr double least_pit_lane_m = 150;
  std::optional<GeoPoint> middle;
  double longest_m = least_pit_lane_m;
  for (const MapLine& line : map.lines) {
    if (line.use != LineUse::pit_lane || !line.fault) {
      continue;
    }
    const std::vector<Plan> places = project_line(line.points, line.points.front());
    const double lane_m = perimeter_m(places) - length(places.back());
    double to_go_m = lane_m / 2;
    for (std::size_t i = 1; i < places.size() && lane_m > longest_m; ++i) {
      const double step_m = length(places[i] - places[i - 1]);
      if (step_m >= to_go_m) {
        middle = lerp(line.points[i - 1], line.points[i], to_go_m / step_m);
        longest_m = lane_m;
      }
      to_go_m -= step_m;
    }
  }
  return middle;
}

/// The longest run whose heading stays near that of its first step. Runs are tried from up to a
/// thousand places, and may cross the line's first point.
double middle_of_longest_straight_m(const std::vector<Plan>& line) {
  constexpr double straight_cosine = 0.9976;  // 4 degrees.
  const std::size_t count = line.size();
  const auto step_at = [&](std::size_t i) { return line[(i + 1) % count] - line[i % count]; };
  double station_m = 0;
  double longest_m = 0;
  double middle_m = 0;
  for (std::size_t from = 0; from < count; station_m += length(step_at(from++))) {
    if (from % (count / 1000 + 1) != 0) {
      continue;
    }
    const Plan heading = normalised(step_at(from));
    double run_m = 0;
    for (std::size_t i = from;
         i < from + count && dot(heading, normalised(step_at(i))) > straight_cosine; ++i) {
      run_m += length(step_at(i));
    }
    // By a clear margin, so that rounding does not choose between equal straights.
    if (run_m > longest_m * 1.02) {
      longest_m = run_m;
      middle_m = station_m + run_m / 2;
    }
  }
  return wrapped_m(middle_m, station_m);
}

}  // namespace

void place_start_line(Outline& outline, const MapData& map, const MapLap& lap,
                      const GeoPoint& origin, double scale, ImportLog& log) {
  constexpr std::size_t most_marks = 100;
  const auto station_of = [&](const GeoPoint& point, double reach_m) {
    const Plan place = plan(project(point, origin) * scale - outline.origin_m);
    return station_near(outline.line, place, reach_m * scale);
  };
  const auto place_at = [&](double station_m, std::string_view where) {
    outline.start_m = station_m;
    log.notes.push_back(fmt::format("the start line is {}; --track-start-m moves it", where));
  };
  std::optional<double> mark_m;
  for (std::size_t i = 0; !mark_m && i < std::min(map.start_marks.size(), most_marks); ++i) {
    mark_m = station_of(map.start_marks[i], mark_reach_m);
  }
  const bool has_first_point = !lap.joined && !(lap.cut && lap.cut->starts_anywhere);
  const std::optional<GeoPoint> pits = middle_of_pits(map);
  const std::optional<double> pits_m = pits ? station_of(*pits, pit_reach_m) : std::nullopt;
  if (mark_m && has_first_point && map.lines[lap.pieces.front().line].taken_as_drawn) {
    place_at(0,
             fmt::format("at the first point, and the file's mark for it is {:.0f} m on", *mark_m));
  } else if (mark_m) {
    place_at(*mark_m, "where the file marks it");
  } else if (has_first_point) {
    place_at(0, "at the first point");
  } else if (pits_m) {
    place_at(*pits_m, "not marked, and was put beside the middle of the pit lane");
  } else {
    place_at(middle_of_longest_straight_m(outline.line),
             "not marked, and was put halfway along the longest straight");
  }
}

}  // namespace chicane
