#include "shared/formats/content/tracks/bounds.hpp"

namespace chicane {
namespace {

/// A pair of bounds need not lie straight across the road, so the part along it is taken out.
SurveyPoint between_bounds(const Position& middle_m, const Position& across_m,
                           const Position& along_m) {
  const double run_m = max(length(plan(along_m)), min_point_spacing_m);
  const Position forward = along_m * (1 / run_m);
  const double width_m = cross(plan(forward), plan(across_m));
  const double rise_m = across_m.z - forward.z * dot(plan(forward), plan(across_m));
  return {middle_m, width_m / 2, width_m / 2, rise_m / max(width_m, min_road_width_m)};
}

}  // namespace

Result<Outline> outline_of_bounds(const std::vector<BoundsPair>& pairs, const PointName& name_of,
                                  ImportLog& log) {
  const Position origin_m = pairs.front().right_m;
  std::vector<Position> middles_m;
  std::vector<Position> acrosses_m;
  std::vector<Plan> places;
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    const Position right_m = local_place(pairs[row].right_m, origin_m);
    const Position left_m = local_place(pairs[row].left_m, origin_m);
    if (!(max(max(length(right_m), length(left_m)), length(origin_m)) <= max_coordinate_m)) {
      return within(name_of(row), coordinate_out_of_range());
    }
    middles_m.push_back(lerp(right_m, left_m, 0.5));
    acrosses_m.push_back(left_m - right_m);
    places.push_back(plan(middles_m.back()));
  }
  CHICANE_TRY(within(name_of(0), check_in_metres(places, origin_m)));

  std::vector<std::size_t> rows = spaced_out(places);
  const std::size_t count = rows.size();
  if (count < 3) {
    return fail("the bounds have under 3 places that are {} m apart; expected a lap, in metres",
                min_point_spacing_m);
  }
  std::vector<SurveyPoint> points;
  for (std::size_t i = 0; i < count; ++i) {
    // The ends look one way only, so that a line that does not close is reported as such.
    const Position along_m =
        middles_m[rows[std::min(i + 1, count - 1)]] - middles_m[rows[i == 0 ? 0 : i - 1]];
    points.push_back(between_bounds(middles_m[rows[i]], acrosses_m[rows[i]], along_m));
    if (points.back().left_m < 0) {
      return fail(
          "{}: the left bound lies to the right; expected points in the direction of racing",
          name_of(rows[i]));
    }
  }
  // A file that comes back to its first point says that it closes, however long its last step.
  if (length(places.back() - places.front()) < min_point_spacing_m) {
    points.push_back(points.front());
    rows.push_back(places.size() - 1);
  }
  Result<Outline> outline =
      outline_of_survey(points, [&](std::size_t i) { return name_of(rows[i]); }, log);
  if (outline) {
    outline->origin_m = outline->origin_m + origin_m;
  }
  return outline;
}

}  // namespace chicane
