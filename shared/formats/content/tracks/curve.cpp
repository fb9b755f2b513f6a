#include "shared/formats/content/tracks/curve.hpp"

#include <algorithm>

namespace chicane {
namespace {

constexpr double sharp_cosine = 0.5;       // A turn of 60 degrees.
constexpr double reversal_cosine = -0.94;  // A turn of 160 degrees.

/// Each round at least halves the curve's distance from the points.
constexpr int fitting_rounds = 20;

/// A parabola from `entry` to `exit`, whose end tangents meet at `corner`.
struct Bend {
  Plan entry;
  Plan corner;
  Plan exit;

  Plan at(double share) const {
    return lerp(lerp(entry, corner, share), lerp(corner, exit, share), share);
  }
};

double turn_cosine(const std::vector<Plan>& points, std::size_t i) {
  return dot(normalised(points[i] - points[before(i, points.size())]),
             normalised(points[after(i, points.size())] - points[i]));
}

Bend bend_at(const std::vector<Plan>& corners, std::size_t i, double most_reach_m) {
  const Plan back = corners[before(i, corners.size())] - corners[i];
  const Plan ahead = corners[after(i, corners.size())] - corners[i];
  const double reach_m = min(min(length(back), length(ahead)) / 2, most_reach_m);
  return {corners[i] + normalised(back) * reach_m, corners[i],
          corners[i] + normalised(ahead) * reach_m};
}

std::vector<Bend> fit_bends(const std::vector<Plan>& points, double sharp_reach_m) {
  std::vector<Plan> corners = points;
  std::vector<Bend> bends(points.size());
  for (int round = 0; round < fitting_rounds; ++round) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const bool sharp = turn_cosine(points, i) < sharp_cosine;
      bends[i] = bend_at(corners, i, sharp ? sharp_reach_m : max_lap_m);
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
      corners[i] = corners[i] + (points[i] - bends[i].at(0.5));
    }
  }
  return bends;
}

/// Adds the part of a bend between two shares, in steps of at most a metre, without its start.
void trace(Curve& curve, const Bend& bend, double from, double to) {
  constexpr double least_step_m = 0.001;
  const double most_m = 2 * length(bend.corner - bend.entry) * (to - from);
  const int steps = static_cast<int>(most_m) + 1;
  for (int step = 1; step <= steps; ++step) {
    const Plan place = bend.at(lerp(from, to, static_cast<double>(step) / steps));
    if (const double step_m = length(place - curve.line.back()); step_m > least_step_m) {
      curve.lap_m += step_m;
      curve.line.push_back(place);
    }
  }
}

}  // namespace

double nearest_whole(double value) {
  constexpr double drops_fraction = 0x1.8p52;
  return (value + drops_fraction) - drops_fraction;
}

Position local_place(const Position& place_m, const Position& origin_m) {
  const auto snapped = [](double value_m, double step_m) {
    return nearest_whole(value_m / step_m) * step_m;
  };
  const Position local_m = place_m - origin_m;
  return {snapped(local_m.x, plan_step_m), snapped(local_m.y, plan_step_m),
          snapped(local_m.z, height_step_m)};
}

Status check_in_metres(const std::vector<Plan>& points, const Position& first_m) {
  if (points.size() > 3 && max(abs(first_m.x), abs(first_m.y)) <= 180 &&
      std::ranges::all_of(points, [](Plan point) { return length(point) < 1; })) {
    return fail(
        "the points all lie within 1 of this one, so they look like degrees; expected metres, or "
        "columns named latitude and longitude");
  }
  return {};
}

double perimeter_m(const std::vector<Plan>& points) {
  double total_m = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    total_m += length(points[after(i, points.size())] - points[i]);
  }
  return total_m;
}

double turn_deg(Plan from, Plan to) {
  return abs(atan2(static_cast<float>(cross(from, to)), static_cast<float>(dot(from, to)))) /
         rad_per_deg;
}

std::vector<std::size_t> spaced_out(const std::vector<Plan>& points) {
  const auto crowds = [&](std::size_t a, std::size_t b) {
    return length(points[a] - points[b]) < min_point_spacing_m;
  };
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (kept.empty() || !crowds(i, kept.back())) {
      kept.push_back(i);
    }
  }
  while (kept.size() > 1 && crowds(kept.back(), 0)) {
    kept.pop_back();
  }
  return kept;
}

Result<Curve> curve_through(const std::vector<Plan>& points, double sharp_reach_m,
                            const PointName& name_of) {
  if (points.size() < 3) {
    return fail("expected at least 3 points that are {} m apart, but there are {}. {}",
                min_point_spacing_m, points.size(), scale_advice);
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (turn_cosine(points, i) < reversal_cosine) {
      return fail("{}: the road doubles back here; expected the points of one lap, in order",
                  name_of(i));
    }
  }
  CHICANE_TRY(check_lap_length(perimeter_m(points)));
  const std::vector<Bend> bends = fit_bends(points, sharp_reach_m);
  Curve curve{.line = {bends.front().at(0.5)}};
  for (std::size_t i = 0; i < bends.size(); ++i) {
    const Bend& bend = bends[i];
    const Bend& next = bends[after(i, bends.size())];
    curve.stations_m.push_back(curve.lap_m);
    trace(curve, bend, 0.5, 1);
    trace(curve, {bend.exit, lerp(bend.exit, next.entry, 0.5), next.entry}, 0, 1);
    trace(curve, next, 0, 0.5);
  }
  curve.line.pop_back();
  return curve;
}

}  // namespace chicane
