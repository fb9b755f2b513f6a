#include "shared/formats/content/tracks/centre_line.hpp"

#include <array>
#include <utility>

#include "shared/formats/content/tracks/curve.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Takes out wiggles shorter than about 12 m.
constexpr int noise_passes = 12;

/// Easing aims wider with each round, so that it reaches the least radius in a finite time.
constexpr double widening_per_round_m = 0.03;
constexpr double easing_rate = 0.6;  // From 0.75 up, the moves of neighbours would overshoot.
constexpr double most_unbending_rad = 0.3;  // At a time, so that the line stays smooth.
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

  CentreLine even{.outline_lap_m = line.outline_lap_m};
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

/// A blur alone would shrink the corners, so what it takes away is blurred and given back.
void remove_noise(std::vector<Plan>& places) {
  const std::vector<Plan> once = blurred(places, noise_passes);
  const std::vector<Plan> twice = blurred(once, noise_passes);
  for (std::size_t i = 0; i < places.size(); ++i) {
    places[i] = once[i] + (once[i] - twice[i]);
  }
}

/// The least movement of three points that opens their angle to `allowed_rad`: along the angle's
/// gradient. So a hairpin's legs move apart, where smoothing would only pull its tip back.
std::array<Plan, 3> unbending(Plan behind, Plan here, Plan ahead, double allowed_rad) {
  const Plan in = here - behind;
  const Plan out = ahead - here;
  const double turn_rad =
      atan2(static_cast<float>(cross(in, out)), static_cast<float>(dot(in, out)));
  const Plan behind_per_m = left_of(in) * (1 / max(dot(in, in), 1e-6));
  const Plan ahead_per_m = left_of(out) * (1 / max(dot(out, out), 1e-6));
  const Plan here_per_m = behind_per_m + ahead_per_m;
  const double stiffness =
      dot(behind_per_m, behind_per_m) + dot(here_per_m, here_per_m) + dot(ahead_per_m, ahead_per_m);
  const double excess_rad = turn_rad - clamp_magnitude(turn_rad, allowed_rad);
  const double push_m2 = clamp_magnitude(excess_rad, most_unbending_rad) / max(stiffness, 1e-6);
  return {behind_per_m * -push_m2, here_per_m * push_m2, ahead_per_m * -push_m2};
}

/// Eases the angles between points that are `stride` apart. A wide stride moves a whole corner at
/// once, and its movements are blurred so that they leave no kinks.
void ease(std::vector<Plan>& places, const std::vector<std::size_t>& around, std::size_t stride,
          double radius_m) {
  const std::size_t count = places.size();
  const double reach_m =
      perimeter_m(places) * static_cast<double>(stride) / static_cast<double>(count);
  std::vector<Plan> moves(count);
  for (const std::size_t i : around) {
    const std::array<std::size_t, 3> at{(i + count - stride) % count, i, (i + stride) % count};
    const auto shifts = unbending(places[at[0]], places[i], places[at[2]], reach_m / radius_m);
    for (std::size_t k = 0; k < 3; ++k) {
      moves[at[k]] = moves[at[k]] + shifts[k];
    }
  }
  moves = blurred(std::move(moves), static_cast<int>(stride * stride / 4));
  for (std::size_t i = 0; i < count; ++i) {
    places[i] = places[i] + moves[i] * easing_rate;
  }
}

/// Those within the length of a hairpin.
std::vector<std::size_t> points_around(const std::vector<std::size_t>& points, std::size_t count) {
  constexpr std::size_t reach = 30;
  std::vector<bool> near(count);
  for (const std::size_t i : points) {
    for (std::size_t step = 0; step <= 2 * reach; ++step) {
      near[(i + count - reach + step) % count] = true;
    }
  }
  std::vector<std::size_t> around;
  for (std::size_t i = 0; i < count; ++i) {
    if (near[i]) {
      around.push_back(i);
    }
  }
  return around;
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

Result<CentreLine> draw_centre_line(const Outline& outline, std::vector<std::string>& warnings) {
  CentreLine line = evenly_spaced(traced(outline.line));
  if (outline.measured) {
    remove_noise(line.places);
    line = evenly_spaced(line);
  }
  std::vector<std::size_t> tight = tight_points(line.places);
  if (!tight.empty()) {
    warnings.push_back(fmt::format("corners tighter than a radius of {} m were eased {}",
                                   min_corner_radius_m,
                                   list_places(picked(line.outline_m, tight))));
  }
  for (int round = 0; !tight.empty(); ++round) {
    if (round == max_easing_rounds || !check_lap_length(perimeter_m(line.places))) {
      return fail("the road turns too sharply {}; expected room for a radius of {} m",
                  list_places(picked(line.outline_m, tight)), min_corner_radius_m);
    }
    const std::vector<std::size_t> around = points_around(tight, line.places.size());
    for (const std::size_t stride : {8, 4, 2, 1}) {
      ease(line.places, around, stride, min_corner_radius_m + widening_per_round_m * (round + 1));
    }
    line = evenly_spaced(line);
    tight = tight_points(line.places);
  }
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
