#include "shared/formats/content/tracks/maps/edges.hpp"

#include <algorithm>

#include "shared/formats/content/tracks/bounds.hpp"

namespace chicane {
namespace {

/// A smooth line through an edge's points, with its own about a metre apart.
Result<std::vector<Position>> smooth_edge(const std::vector<Position>& points_m, ImportLog& log) {
  std::vector<SurveyPoint> points;
  points.reserve(points_m.size());
  for (const Position& place_m : points_m) {
    points.push_back({place_m, min_road_width_m / 2, min_road_width_m / 2});
  }
  ImportLog found;
  const Result<Outline> edge = outline_of_survey(points, point_name, found);
  CHICANE_TRY(edge);
  log.warnings.insert(log.warnings.end(), found.warnings.begin(), found.warnings.end());
  const std::vector<Plan>& line = edge->line;
  const double lap_m = perimeter_m(line);
  std::vector<Position> places_m;
  double station_m = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const double height_m = value_at(edge->height_m, lap_m, station_m);
    places_m.push_back(edge->origin_m + Position{line[i].x, line[i].y, height_m});
    station_m += length(line[after(i, line.size())] - line[i]);
  }
  return places_m;
}

double apart_m(const Position& one_m, const Position& other_m) {
  return length(plan(one_m - other_m));
}

/// Begins the right edge across from the left one's start, and runs it the same way.
void align_edge(std::vector<Position>& right_m, const std::vector<Position>& left_m,
                ImportLog& log) {
  const auto to_start_m = [&](const Position& place_m) { return apart_m(place_m, left_m[0]); };
  std::ranges::rotate(right_m, std::ranges::min_element(right_m, {}, to_start_m));
  if (dot(plan(right_m[1] - right_m[0]), plan(left_m[1] - left_m[0])) < 0) {
    std::reverse(right_m.begin() + 1, right_m.end());
    log.notes.emplace_back("the edges were drawn opposite ways, and the left one's is raced");
  }
}

/// Walks both edges at once, each time by the step that keeps the two nearer to each other.
std::vector<BoundsPair> pair_edges(const std::vector<Position>& left_m,
                                   const std::vector<Position>& right_m) {
  const auto left = [&](std::size_t i) { return left_m[i % left_m.size()]; };
  const auto right = [&](std::size_t i) { return right_m[i % right_m.size()]; };
  std::vector<BoundsPair> pairs;
  for (std::size_t l = 0, r = 0; l < left_m.size() || r < right_m.size();) {
    pairs.push_back({right(r), left(l)});
    const bool left_next =
        r == right_m.size() ||
        (l < left_m.size() && apart_m(left(l + 1), right(r)) < apart_m(left(l), right(r + 1)));
    ++(left_next ? l : r);
  }
  return pairs;
}

/// Heights that come from a model of the terrain differ across a road by more than any road tilts.
/// A real banking is steep only where it leans into a corner.
void level_unlikely_banking(Outline& outline, ImportLog& log) {
  constexpr double most_adverse_bank = 0.12;  // About 7 degrees.
  constexpr std::size_t reach = 10;
  const std::vector<Plan>& line = outline.line;
  const double lap_m = perimeter_m(line);
  double station_m = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Plan behind = line[(i + line.size() - reach) % line.size()];
    const double turn = cross(line[i] - behind, line[(i + reach) % line.size()] - line[i]);
    const double bank = value_at(outline.bank, lap_m, station_m);
    if (abs(bank) > most_adverse_bank && turn * bank > abs(bank)) {
      outline.bank.clear();
      log.notes.emplace_back(
          "the edges' heights would tilt the road steeply out of a corner, so it has no banking");
      return;
    }
    station_m += length(line[after(i, line.size())] - line[i]);
  }
}

}  // namespace

Result<Outline> outline_between_edges(const std::vector<Position>& left_m,
                                      const std::vector<Position>& right_m, ImportLog& log) {
  const Result<std::vector<Position>> left = within("the left edge", smooth_edge(left_m, log));
  CHICANE_TRY(left);
  Result<std::vector<Position>> right = within("the right edge", smooth_edge(right_m, log));
  CHICANE_TRY(right);
  align_edge(*right, *left, log);
  const Plan across = plan(left->front() - right->front());
  if (length(across) < min_road_width_m || length(across) > max_road_width_m) {
    return fail("the edges are {:.1f} m apart at the start; expected {} to {} m", length(across),
                min_road_width_m, max_road_width_m);
  }
  if (cross(plan((*left)[1] - (*left)[0]), across) < 0) {
    return fail(
        "the left edge lies to the right of the other, in the direction that it was drawn; swap "
        "the two, and add --track-reverse if the race runs the other way");
  }
  const std::vector<BoundsPair> pairs = pair_edges(*left, *right);
  const auto name_of = [&](std::size_t index) {
    double station_m = 0;
    for (std::size_t i = 0; i < index; ++i) {
      station_m += apart_m(pairs[i].left_m, pairs[i + 1].left_m);
    }
    return fmt::format("{:.0f} m along the left edge", station_m);
  };
  Result<Outline> outline = outline_of_bounds(pairs, name_of, log);
  if (outline) {
    level_unlikely_banking(*outline, log);
  }
  return outline;
}

}  // namespace chicane
