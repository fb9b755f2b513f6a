// Quantities that vary round a closed lap: as a few knots, or as a list of samples.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace chicane {

struct Knot {
  double at_m = 0;
  double value = 0;
  /// The kink at this knot is rounded this far each way, but no more than halfway to the next.
  double rounding_m = 0;
};

/// Straight lines from knot to knot, and from the last round to the first. The knots are in order,
/// apart, and within one lap of each other. With none, the value is 0.
using Profile = std::vector<Knot>;

double value_at(const Profile& profile, double lap_m, double at_m);

/// The place before and the place after, in a closed list.
inline std::size_t before(std::size_t index, std::size_t count) {
  return (index == 0 ? count : index) - 1;
}

inline std::size_t after(std::size_t index, std::size_t count) {
  return index + 1 == count ? 0 : index + 1;
}

/// A distance that may lie up to a lap before the start or past the end, as one within the lap.
inline double wrapped_m(double at_m, double lap_m) {
  return at_m < 0 ? at_m + lap_m : at_m >= lap_m ? at_m - lap_m : at_m;
}

/// Close to a Gaussian blur with a variance of `passes` / 2, in samples squared.
template <class T>
std::vector<T> blurred(std::vector<T> samples, int passes) {
  const std::size_t count = samples.size();
  std::vector<T> next(count);
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 0; i < count; ++i) {
      next[i] = (samples[before(i, count)] + samples[after(i, count)]) * 0.25 + samples[i] * 0.5;
    }
    std::swap(samples, next);
  }
  return samples;
}

/// A blur alone would shrink the corners, so what it takes away is blurred and given back.
template <class T>
std::vector<T> denoised(const std::vector<T>& samples, int passes) {
  std::vector<T> once = blurred(samples, passes);
  const std::vector<T> twice = blurred(once, passes);
  for (std::size_t i = 0; i < once.size(); ++i) {
    once[i] = once[i] + (once[i] - twice[i]);
  }
  return once;
}

/// Lowers samples until they rise by at most `rise_per_m` and fall by at most `fall_per_m`.
/// `gaps_m` holds the distance from each to the next.
std::vector<double> slope_limited(std::vector<double> samples, const std::vector<double>& gaps_m,
                                  double rise_per_m, double fall_per_m);

}  // namespace chicane
