#include "shared/formats/content/tracks/profile.hpp"

#include <algorithm>

#include "shared/physics/math/functions.hpp"

namespace chicane {
namespace {

double span_m(const Profile& profile, double lap_m, std::size_t index) {
  const std::size_t next = after(index, profile.size());
  return profile[next].at_m - profile[index].at_m + (next == 0 ? lap_m : 0);
}

double slope(const Profile& profile, double lap_m, std::size_t index) {
  return (profile[after(index, profile.size())].value - profile[index].value) /
         span_m(profile, lap_m, index);
}

/// What the parabola that rounds a knot adds to the straight lines, at a distance from the knot.
double rounding(const Profile& profile, double lap_m, std::size_t index, double distance_m) {
  const std::size_t previous = before(index, profile.size());
  const double room_m = min(span_m(profile, lap_m, previous), span_m(profile, lap_m, index)) / 2;
  const double reach_m = min(profile[index].rounding_m, room_m);
  if (distance_m >= reach_m) {
    return 0;
  }
  const double kink = slope(profile, lap_m, index) - slope(profile, lap_m, previous);
  return kink * square(reach_m - distance_m) / (4 * reach_m);
}

}  // namespace

double value_at(const Profile& profile, double lap_m, double at_m) {
  if (profile.empty()) {
    return 0;
  }
  if (at_m < profile.front().at_m) {
    at_m += lap_m;
  } else if (at_m >= profile.front().at_m + lap_m) {
    at_m = max(at_m - lap_m, profile.front().at_m);
  }
  const auto beyond = std::ranges::upper_bound(profile, at_m, {}, &Knot::at_m);
  const auto index = static_cast<std::size_t>(beyond - profile.begin() - 1);
  const double past_m = at_m - profile[index].at_m;
  const double to_go_m = max(span_m(profile, lap_m, index) - past_m, 0.0);
  return profile[index].value + slope(profile, lap_m, index) * past_m +
         rounding(profile, lap_m, index, past_m) +
         rounding(profile, lap_m, after(index, profile.size()), to_go_m);
}

std::vector<double> slope_limited(std::vector<double> samples, const std::vector<double>& gaps_m,
                                  double rise_per_m, double fall_per_m) {
  // Twice round each way, so that a low sample reaches across the start line.
  const std::size_t count = samples.size();
  for (std::size_t step = 0; step < 2 * count; ++step) {
    const std::size_t i = step % count;
    double& next = samples[after(i, count)];
    next = min(next, samples[i] + rise_per_m * gaps_m[i]);
  }
  for (std::size_t step = 2 * count; step > 0; --step) {
    const std::size_t i = (step - 1) % count;
    samples[i] = min(samples[i], samples[after(i, count)] + fall_per_m * gaps_m[i]);
  }
  return samples;
}

}  // namespace chicane
