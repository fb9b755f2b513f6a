#include "shared/formats/content/tracks/corner_easing.hpp"

#include <array>
#include <utility>

#include "shared/formats/content/tracks/curve.hpp"

namespace chicane {
namespace {

constexpr double easing_rate = 0.6;  // From 0.75 up, the moves of neighbours would overshoot.
constexpr double most_unbending_rad = 0.3;  // At a time, so that the line stays smooth.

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

}  // namespace

void ease_corners(std::vector<Plan>& places, const std::vector<std::size_t>& tight,
                  double radius_m) {
  const std::vector<std::size_t> around = points_around(tight, places.size());
  for (const std::size_t stride : {8, 4, 2, 1}) {
    ease(places, around, stride, radius_m);
  }
}

}  // namespace chicane
