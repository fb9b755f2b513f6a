#include "shared/formats/content/tracks/centre_line.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "shared/formats/content/tracks/corner_easing.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Takes out wiggles shorter than about 12 m.
constexpr int noise_passes = 12;

/// Easing aims wider with each round, so that it reaches the least radius in a finite time.
constexpr double widening_per_round_m = 0.03;
constexpr int max_easing_rounds = 300;

/// The cubic through four unevenly spaced points, by Neville's scheme.
Plan cubic_at(std::array<Plan, 4> places, const std::array<double, 4>& stations_m, double at_m) {
  for (std::size_t order = 1; order < 4; ++order) {
    for (std::size_t i = 0; i + order < 4; ++i) {
      const double share = (at_m - stations_m[i]) / (stations_m[i + order] - stations_m[i]);
      places[i] = lerp(places[i], places[i + 1], share);
    }
  }
  return places[0];
}

CentreLine evenly_spaced(const CentreLine& line) {
  const std::vector<Plan>& places = line.places;
  const std::size_t count = places.size();
  const auto gap_m = [&](std::size_t i) {
    return max(length(places[after(i, count)] - places[i]), 1e-6);
  };
  const double lap_m = perimeter_m(places);
  const auto steps = 2 * static_cast<std::size_t>(max(nearest_whole(lap_m / 2), 2.0));

  CentreLine even{
      .outline_lap_m = line.outline_lap_m, .start_m = line.start_m, .direction = line.direction};
  std::size_t i = 0;
  double passed_m = 0;
  for (std::size_t step = 0; step < steps; ++step) {
    const double at_m = lap_m * static_cast<double>(step) / static_cast<double>(steps);
    for (; i + 1 < count && passed_m + gap_m(i) <= at_m; ++i) {
      passed_m += gap_m(i);
    }
    const std::size_t previous = before(i, count);
    const std::size_t next = after(i, count);
    even.places.push_back(
        cubic_at({places[previous], places[i], places[next], places[after(next, count)]},
                 {-gap_m(previous), 0, gap_m(i), gap_m(i) + gap_m(next)}, at_m - passed_m));
    const double next_m = next == 0 ? line.outline_lap_m : line.outline_m[next];
    even.outline_m.push_back(lerp(line.outline_m[i], next_m, (at_m - passed_m) / gap_m(i)));
  }
  return even;
}

CentreLine traced(const std::vector<Plan>& places) {
  CentreLine line{.places = places};
  for (std::size_t i = 0; i < places.size(); ++i) {
    line.outline_m.push_back(line.outline_lap_m);
    line.outline_lap_m += length(places[after(i, places.size())] - places[i]);
  }
  return line;
}

/// Begins the line at the start line, and runs it in the direction of racing.
CentreLine as_raced(CentreLine line, const Outline& outline) {
  const auto first =
      std::ranges::min_element(line.outline_m, {},
                               [&](double at_m) { return abs(at_m - outline.start_m); }) -
      line.outline_m.begin();
  line.start_m = line.outline_m[first];
  line.direction = outline.reversed ? -1 : 1;
  const auto reorder = [&](auto& items) {
    std::rotate(items.begin(), items.begin() + first, items.end());
    if (outline.reversed) {
      std::reverse(items.begin() + 1, items.end());
    }
  };
  reorder(line.places);
  reorder(line.outline_m);
  for (double& at_m : line.outline_m) {
    at_m = wrapped_m((at_m - line.start_m) * line.direction, line.outline_lap_m);
  }
  return line;
}

/// The stations on a line that has been eased, of what lay at these places on the outline.
std::vector<double> stations_of(const CentreLine& line, std::vector<double> outline_m) {
  const double step_m = perimeter_m(line.places) / static_cast<double>(line.places.size());
  for (double& at_m : outline_m) {
    const auto beyond = std::ranges::upper_bound(line.outline_m, at_m);
    at_m = step_m * static_cast<double>(beyond - line.outline_m.begin() - 1);
  }
  return outline_m;
}

/// How far to one side of the outline the line lies at most.
void note_movement(const CentreLine& drawn, const CentreLine& line, ImportLog& log) {
  double most_m = 0;
  std::size_t most_at = 0;
  for (std::size_t i = 0; i < line.places.size(); ++i) {
    const auto beyond = std::ranges::upper_bound(drawn.outline_m, line.outline_m[i]);
    const std::size_t from = beyond - drawn.outline_m.begin() - 1;
    const Plan ahead = drawn.places[after(from, drawn.places.size())] - drawn.places[from];
    const double aside_m = abs(cross(ahead, line.places[i] - drawn.places[from]));
    if (const double moved_m = aside_m / max(length(ahead), 1e-6); moved_m > most_m) {
      most_m = moved_m;
      most_at = i;
    }
  }
  if (most_m >= noticed_movement_m) {
    log.notes.push_back(fmt::format("smoothing moved the centre line by up to {:.2f} m, {}", most_m,
                                    list_places(stations_of(line, {line.outline_m[most_at]}))));
  }
}

std::vector<std::size_t> tight_points(const std::vector<Plan>& places) {
  const std::vector<double> curvatures = curvatures_per_m(places);
  std::vector<std::size_t> tight;
  for (std::size_t i = 0; i < places.size(); ++i) {
    // A shade under the limit, so that an arc drawn at the limit passes.
    if (abs(curvatures[i]) * min_corner_radius_m > 1.01) {
      tight.push_back(i);
    }
  }
  return tight;
}

}  // namespace

Result<CentreLine> draw_centre_line(const Outline& outline, ImportLog& log) {
  const CentreLine drawn = as_raced(evenly_spaced(traced(outline.line)), outline);
  CentreLine line = drawn;
  if (outline.measured) {
    line.places = denoised(line.places, noise_passes);
    line = evenly_spaced(line);
  }
  std::vector<std::size_t> tight = tight_points(line.places);
  const std::vector<double> eased_m = picked(line.outline_m, tight);
  for (int round = 0; !tight.empty(); ++round) {
    if (round == max_easing_rounds || !check_lap_length(perimeter_m(line.places))) {
      return fail("the road turns too sharply {}; expected room for a radius of {} m",
                  list_places(picked(line.outline_m, tight)), min_corner_radius_m);
    }
    ease_corners(line.places, tight, min_corner_radius_m + widening_per_round_m * (round + 1));
    line = evenly_spaced(line);
    tight = tight_points(line.places);
  }
  if (!eased_m.empty()) {
    log.warnings.push_back(fmt::format("corners tighter than a radius of {} m were eased {}",
                                       min_corner_radius_m,
                                       list_places(stations_of(line, eased_m))));
  }
  note_movement(drawn, line, log);
  return line;
}

double curvature_per_m(Plan behind, Plan here, Plan ahead) {
  const double sides_m3 = length(here - behind) * length(ahead - here) * length(ahead - behind);
  return 2 * cross(here - behind, ahead - here) / max(sides_m3, 1e-12);
}

std::vector<double> curvatures_per_m(const std::vector<Plan>& places) {
  const std::size_t count = places.size();
  std::vector<double> curvatures(count);
  for (std::size_t i = 0; i < count; ++i) {
    curvatures[i] = curvature_per_m(places[before(i, count)], places[i], places[after(i, count)]);
  }
  return curvatures;
}

std::string list_places(const std::vector<double>& stations_m) {
  constexpr double same_place_m = 30;
  constexpr std::size_t most_listed = 6;
  std::vector<std::string> places;
  for (std::size_t i = 0; i < stations_m.size(); ++i) {
    if (i == 0 || stations_m[i] - stations_m[i - 1] > same_place_m) {
      places.push_back(fmt::format("{:.0f} m", stations_m[i]));
    }
  }
  return fmt::format("at {} from the start", first_few(places, most_listed));
}

}  // namespace chicane
