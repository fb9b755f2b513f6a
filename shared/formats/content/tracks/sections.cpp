#include "shared/formats/content/tracks/sections.hpp"

namespace chicane {
namespace {

constexpr double max_closing_gap_m = 0.5;
constexpr double max_closing_turn_deg = 0.05;
constexpr double min_fitted_m = 1;

Plan direction(double heading_deg) {
  const double turns = heading_deg / 360;
  const auto fraction = static_cast<float>(turns - nearest_whole(turns));
  return normalised(Plan{cos_of_turns(fraction), sin_of_turns(fraction)});
}

/// An open line, whose last point is where the last section ends.
struct Walk {
  std::vector<Plan> line{Plan{}};
  std::vector<std::size_t> starts;
  std::vector<Plan> entries;
  double heading_deg = 0;
};

Result<Walk> walk_along(const std::vector<Section>& sections) {
  double lap_m = 0;
  for (const Section& section : sections) {
    lap_m += section.length_m;
  }
  CHICANE_TRY(check_lap_length(lap_m));
  Walk walk;
  for (const Section& section : sections) {
    walk.starts.push_back(walk.line.size() - 1);
    walk.entries.push_back(direction(walk.heading_deg));
    const int steps = static_cast<int>(section.length_m) + 1;
    const double step_deg = section.turn_deg / steps;
    const double chord_m = section.length_m / steps * (1 - square(step_deg * rad_per_deg) / 24);
    for (int step = 0; step < steps; ++step) {
      walk.line.push_back(walk.line.back() +
                          direction(walk.heading_deg + step_deg * (step + 0.5)) * chord_m);
    }
    walk.heading_deg += section.turn_deg;
  }
  return walk;
}

/// By how much the turns miss a whole number of circles.
double kink_deg(const Walk& walk) {
  return walk.heading_deg - 360 * nearest_whole(walk.heading_deg / 360);
}

/// Solves for the two lengths that bring the end to the start.
Status fit_straights(std::vector<Section>& sections, const Walk& walk) {
  constexpr double least_sine = 0.1;
  std::vector<std::size_t> fitted;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (sections[i].fits) {
      fitted.push_back(i);
    }
  }
  if (fitted.empty()) {
    return {};
  }
  const Plan first = walk.entries[fitted.front()];
  const Plan second = walk.entries[fitted.back()];
  if (fitted.size() != 2 || abs(cross(first, second)) < least_sine) {
    return fail("expected fit = true on exactly two straights, which are not parallel");
  }
  const Plan end = walk.line.back();
  sections[fitted.front()].length_m += cross(second, end) / cross(first, second);
  sections[fitted.back()].length_m += cross(end, first) / cross(first, second);
  for (const std::size_t i : fitted) {
    if (sections[i].length_m < min_fitted_m) {
      return fail("to close the lap, section {} would be {:.1f} m long; expected at least {} m",
                  i + 1, sections[i].length_m, min_fitted_m);
    }
  }
  return {};
}

/// Spreads what is left of the gap over the lap.
Curve closed(const Walk& walk) {
  const std::size_t count = walk.line.size() - 1;
  Curve curve;
  for (std::size_t i = 0; i < count; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(count);
    curve.line.push_back(walk.line[i] - walk.line.back() * share);
  }
  std::vector<double> stations_m;
  for (std::size_t i = 0; i < count; ++i) {
    stations_m.push_back(curve.lap_m);
    curve.lap_m += length(curve.line[after(i, count)] - curve.line[i]);
  }
  curve.stations_m = picked(stations_m, walk.starts);
  return curve;
}

}  // namespace

Result<Curve> curve_along(std::vector<Section> sections) {
  const Result<Walk> draft = walk_along(sections);
  CHICANE_TRY(draft);
  if (abs(kink_deg(*draft)) > max_closing_turn_deg) {
    return fail(
        "the sections turn by {:.6g} degrees in all; expected 360 to the left or the "
        "right, or 0 for a figure of eight",
        draft->heading_deg);
  }
  CHICANE_TRY(fit_straights(sections, *draft));
  const Result<Walk> walk = walk_along(sections);
  CHICANE_TRY(walk);
  if (const Plan end = walk->line.back(); length(end) > max_closing_gap_m) {
    return fail(
        "the lap does not close: it ends at x = {:.2f} m, y = {:.2f} m; expected within {} "
        "m of 0, 0, or fit = true on two straights",
        end.x, end.y, max_closing_gap_m);
  }
  return closed(*walk);
}

Result<ForcedCurve> force_curve_along(const std::vector<Section>& sections) {
  const Result<Walk> walk = walk_along(sections);
  CHICANE_TRY(walk);
  return ForcedCurve{closed(*walk), length(walk->line.back()), abs(kink_deg(*walk))};
}

}  // namespace chicane
