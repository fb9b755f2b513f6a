#include "shared/formats/content/tracks/survey.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "shared/formats/content/tracks/closure.hpp"
#include "shared/formats/content/tracks/repeated_lap.hpp"

namespace chicane {
namespace {

Status check_point(const SurveyPoint& point) {
  const Position& place_m = point.place_m;
  if (max(max(abs(place_m.x), abs(place_m.y)), abs(place_m.z)) > max_coordinate_m) {
    return coordinate_out_of_range();
  }
  CHICANE_TRY(check_road_width(point.left_m + point.right_m));
  if (min(point.left_m, point.right_m) < min_road_side_m) {
    return fail("the road reaches {:.6g} m from the centre line; expected at least {} m",
                min(point.left_m, point.right_m), min_road_side_m);
  }
  return {};
}

/// With uneven steps, a long gap may be one more straight, or a lap that was cut short.
Status check_gap_is_usual(const std::vector<Plan>& places, double mean_step_m) {
  const double gap_m = length(places.back() - places.front());
  if (gap_m > max(2 * mean_step_m, always_closes_m)) {
    return fail(
        "the line ends {:.0f} m from its start, and is closed by a straight; repeat the first "
        "point if that is meant",
        gap_m);
  }
  return {};
}

/// The point at which a log of several laps has crossed the start line again: on the road, at its
/// height and in its direction. `places` count from the first point.
std::optional<std::size_t> second_lap_start(const std::vector<SurveyPoint>& points,
                                            const std::vector<Plan>& places,
                                            const std::vector<std::size_t>& kept) {
  constexpr double same_height_m = 3;
  constexpr double same_heading_cosine = 0.9;
  const SurveyPoint& start = points.front();
  const Plan ahead = places[kept[1]] * (1 / length(places[kept[1]]));
  const Plan left{-ahead.y, ahead.x};
  for (std::size_t i = 2; i + 2 < kept.size(); ++i) {
    const Plan from = places[kept[i]];
    const Plan step = places[kept[i + 1]] - from;
    if (dot(from, ahead) >= 0 || dot(from + step, ahead) < 0 ||
        dot(step, ahead) < same_heading_cosine * length(step)) {
      continue;
    }
    const double offset_m = dot(from - step * (dot(from, ahead) / dot(step, ahead)), left);
    if (offset_m < start.left_m && -offset_m < start.right_m &&
        abs(points[kept[i + 1]].place_m.z - start.place_m.z) < same_height_m) {
      return kept[i + 1];
    }
  }
  return std::nullopt;
}

/// Smoothing would turn a wild height, such as one that marks a gap in the data, into a hill.
Status check_rise(const Position& from_m, const Position& to_m) {
  constexpr double most_noise_m = 10;
  const Position step_m = to_m - from_m;
  if (abs(step_m.z) > max_track_slope * length(plan(step_m)) + most_noise_m) {
    return fail("the height jumps from {:.6g} to {:.6g} m in {:.1f} m; expected at most 45 degrees",
                from_m.z, to_m.z, length(plan(step_m)));
  }
  return {};
}

Status check_survey(const std::vector<SurveyPoint>& points, const std::vector<Plan>& places,
                    const PointName& name_of) {
  CHICANE_TRY(within(name_of(0), check_in_metres(places, points.front().place_m)));
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const Status valid = check_point(points[i]); !valid) {
      return within(name_of(i), valid);
    }
  }
  CHICANE_TRY(within(name_of(points.size() - 1), check_closed(places)));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t next = after(i, points.size());
    if (const Status valid = check_rise(points[i].place_m, points[next].place_m); !valid) {
      return within(name_of(next), valid);
    }
  }
  return {};
}

}  // namespace

Result<Outline> outline_of_survey(const std::vector<SurveyPoint>& points, const PointName& name_of,
                                  ImportLog& log) {
  Outline outline{.origin_m = points.front().place_m, .measured = true};
  std::vector<Plan> places;
  places.reserve(points.size());
  for (const SurveyPoint& point : points) {
    places.push_back(plan(local_place(point.place_m, outline.origin_m)));
  }
  CHICANE_TRY(check_survey(points, places, name_of));

  const std::vector<std::size_t> kept = spaced_out(places);
  Result<Curve> curve = curve_through(picked(places, kept), street_corner_reach_m,
                                      [&](std::size_t i) { return name_of(kept[i]); });
  CHICANE_TRY(curve);
  const double mean_step_m = curve->lap_m / static_cast<double>(kept.size());
  if (const Status gap = check_gap_is_usual(places, mean_step_m); !gap) {
    log.warnings.push_back(within(name_of(points.size() - 1), gap.error()).message);
  }
  const std::optional<std::size_t> again = second_lap_start(points, places, kept);
  if (again) {
    log.warnings.push_back(
        fmt::format("{}: the road passes its start again; expected only one lap", name_of(*again)));
  }
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const SurveyPoint& point = points[kept[i]];
    const auto add = [&](Profile& profile, double value) {
      profile.push_back({.at_m = curve->stations_m[i], .value = value, .rounding_m = max_lap_m});
    };
    add(outline.height_m, local_place(point.place_m, outline.origin_m).z);
    add(outline.bank, point.bank);
    add(outline.left_m, point.left_m);
    add(outline.right_m, point.right_m);
  }
  outline.line = std::move(curve->line);
  if (repeats_its_lap(outline)) {
    return fail(
        "{}the line goes round the same lap more than once; expected one lap of the centre line, "
        "and not several laps, or one edge after the other",
        again ? name_of(*again) + ": " : "");
  }
  if (std::ranges::all_of(outline.height_m, [](const Knot& knot) { return knot.value == 0; })) {
    log.notes.emplace_back("there are no heights to follow, so the road is level");
  }
  log.notes.emplace_back("kerbs, run-off and barriers were placed to suit the corners");
  return outline;
}

}  // namespace chicane
