#include "shared/formats/content/tracks/maps/gps_noise.hpp"

#include <algorithm>

#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/maps/quantile.hpp"

namespace chicane {
namespace {

/// A wild fix lies far off and comes straight back, while a car that turns round does so slowly.
std::vector<std::size_t> tame_fixes(const std::vector<Position>& fixes_m) {
  constexpr double least_leap_m = 10;
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < fixes_m.size(); ++i) {
    if (!kept.empty() && i + 1 < fixes_m.size()) {
      const double out_m = length(plan(fixes_m[i] - fixes_m[kept.back()]));
      const double back_m = length(plan(fixes_m[i + 1] - fixes_m[i]));
      const double past_m = length(plan(fixes_m[i + 1] - fixes_m[kept.back()]));
      if (min(out_m, back_m) > max(least_leap_m, past_m)) {
        continue;
      }
    }
    kept.push_back(i);
  }
  return kept;
}

/// The fixes after which comes a far longer step than those beside it. Smoothing would hide them.
std::vector<std::size_t> fixes_before_gaps(const std::vector<Plan>& places) {
  constexpr double gap_ratio = 3;
  const auto step_m = [&](std::size_t i) { return length(places[i + 1] - places[i]); };
  std::vector<std::size_t> fixes;
  for (std::size_t i = 1; i + 2 < places.size(); ++i) {
    if (step_m(i) > max(sparse_step_m, gap_ratio * max(step_m(i - 1), step_m(i + 1)))) {
      fixes.push_back(i);
    }
  }
  return fixes;
}

/// From the sideways part of the fourth differences, which a road's own shape hardly has. For
/// white noise their deviation is the root of 70 times its own, and their median size 0.674 of
/// that.
double noise_m(const std::vector<Plan>& places, double step_m) {
  std::vector<double> sizes_m;
  for (std::size_t i = 2; i + 2 < places.size(); ++i) {
    const Plan along = places[i + 2] - places[i - 2];
    const Plan fourth =
        places[i - 2] + places[i + 2] - (places[i - 1] + places[i + 1]) * 4.0 + places[i] * 6.0;
    if (length(along) > step_m) {
      sizes_m.push_back(abs(cross(normalised(along), fourth)));
    }
  }
  return quantile(sizes_m, 0.5) / (0.674 * sqrt(70.0));
}

/// Between fixes, at speed. It looks several fixes ahead, so that noise does not pass for motion.
double usual_step_m(const std::vector<Plan>& places) {
  const std::size_t ahead = std::clamp<std::size_t>(places.size() / 100, 1, 8);
  std::vector<double> steps_m;
  for (std::size_t i = ahead; i < places.size(); ++i) {
    steps_m.push_back(length(places[i] - places[i - ahead]) / static_cast<double>(ahead));
  }
  return max(quantile(steps_m, 0.8), 0.01);
}

/// Enough that the noise bends a straight by less than a radius of 500 m. A blur of s leaves white
/// noise n, at steps of h, a variance of curvature of 0.21 n^2 h / s^5.
int passes_for(double noise_m, double step_m) {
  constexpr double calm_per_m = 1.0 / 500;
  constexpr double most_blur_m = 15;
  constexpr int most_passes = 200;
  int passes = 0;
  for (; passes < most_passes; ++passes) {
    const double blur_m = step_m * sqrt((passes + 0.5) / 2);
    if ((passes > 0 && blur_m > most_blur_m) ||
        0.21 * square(noise_m) * step_m < square(calm_per_m) * square(square(blur_m)) * blur_m) {
      break;
    }
  }
  return passes;
}

/// Each end is continued by its mirror image, so that the blur neither wraps round nor pulls it in.
std::vector<Plan> denoised_trace(const std::vector<Plan>& places, int passes) {
  const std::size_t last = places.size() - 1;
  const std::size_t margin = 2 * static_cast<std::size_t>(passes);
  std::vector<Plan> padded;
  for (std::size_t i = margin; i > 0; --i) {
    padded.push_back(places.front() * 2.0 - places[std::min(i, last)]);
  }
  padded.insert(padded.end(), places.begin(), places.end());
  for (std::size_t i = 1; i <= margin; ++i) {
    padded.push_back(places.back() * 2.0 - places[last - std::min(i, last)]);
  }
  padded = denoised(padded, passes);
  const auto skipped = static_cast<std::ptrdiff_t>(margin);
  return {padded.begin() + skipped, padded.end() - skipped};
}

}  // namespace

Trace clean_trace(const Trace& log) {
  constexpr double least_step_m = 3;
  const std::vector<std::size_t> tame = tame_fixes(log.places_m);
  const std::vector<Position> tame_m = picked(log.places_m, tame);
  std::vector<Plan> places;
  places.reserve(tame_m.size());
  for (const Position& fix_m : tame_m) {
    places.push_back(plan(fix_m));
  }
  const double step_m = usual_step_m(places);
  // In a sparse log the corners would pass for noise.
  const int passes = step_m > sparse_step_m ? 0 : passes_for(noise_m(places, step_m), step_m);
  Trace trace{.gap_times = picked(log.times, picked(tame, fixes_before_gaps(places))),
              .smoothing_m = step_m * sqrt(passes / 2.0)};
  places = denoised_trace(places, passes);

  for (std::size_t i = 0; i < places.size(); ++i) {
    // A car that stands still wanders about one spot, and so does the trace of one that spins.
    while (trace.places_m.size() > 1) {
      const Plan last = plan(trace.places_m.back());
      const Plan before_last = plan(trace.places_m[trace.places_m.size() - 2]);
      const Plan step = places[i] - last;
      if (length(step) < least_step_m || length(last - before_last) > 3 * least_step_m ||
          dot(step, last - before_last) >= 0) {
        break;
      }
      trace.places_m.pop_back();
      trace.times.pop_back();
    }
    if (i == 0 || length(places[i] - plan(trace.places_m.back())) >= least_step_m) {
      trace.places_m.push_back({places[i].x, places[i].y, tame_m[i].z});
      trace.times.push_back(log.times[tame[i]]);
    }
  }
  return trace;
}

}  // namespace chicane
