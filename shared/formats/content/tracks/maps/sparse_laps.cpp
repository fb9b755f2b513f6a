#include "shared/formats/content/tracks/maps/sparse_laps.hpp"

#include <algorithm>
#include <cstddef>

#include "shared/formats/content/tracks/curve.hpp"

namespace chicane {
namespace {

/// Between nearer fixes of different laps, the receiver's drift would make a kink.
constexpr double least_gap_m = 15;

/// Puts a fix into the side that runs its way and that it lengthens least. `heading` spans the
/// fixes beside it. Where that is long the road is fast, and needs fewer fixes.
void fill_gap(std::vector<Plan>& lap, Plan fix, Plan heading) {
  std::size_t best = 0;
  double least_detour_m = max_lap_m;
  for (std::size_t i = 0; i < lap.size(); ++i) {
    const Plan next = lap[after(i, lap.size())];
    const double detour_m = length(fix - lap[i]) + length(next - fix) - length(next - lap[i]);
    if (detour_m < least_detour_m && dot(next - lap[i], heading) > 0) {
      least_detour_m = detour_m;
      best = i;
    }
  }
  const Plan in = fix - lap[best];
  const Plan out = lap[after(best, lap.size())] - fix;
  if (least_detour_m < max_lap_m &&
      min(length(in), length(out)) >= max(least_gap_m, length(heading) / 7) && dot(in, out) > 0) {
    lap.insert(lap.begin() + static_cast<std::ptrdiff_t>(best) + 1, fix);
  }
}

/// That of the circle through a fix and the two beside it.
Plan heading_at(const std::vector<Plan>& lap, std::size_t i) {
  const Plan in = lap[i] - lap[before(i, lap.size())];
  const Plan out = lap[after(i, lap.size())] - lap[i];
  return normalised(normalised(in) * length(out) + normalised(out) * length(in));
}

/// Each gap gets a cubic, since a long one may be a corner, which `curve_through` would cut. Laps
/// are driven on different lines, so the merged one weaves until it is smoothed.
std::vector<Plan> smoothed(const std::vector<Plan>& lap) {
  constexpr int passes = 4;
  constexpr double step_m = 10;
  std::vector<Plan> even;
  double at_m = 0;
  for (std::size_t i = 0; i < lap.size(); ++i) {
    const std::size_t next = after(i, lap.size());
    const double gap_m = length(lap[next] - lap[i]);
    const Plan leave = lap[i] + heading_at(lap, i) * (gap_m / 3);
    const Plan arrive = lap[next] - heading_at(lap, next) * (gap_m / 3);
    while (at_m < gap_m) {
      const double share = at_m / gap_m;
      const Plan middle = lerp(leave, arrive, share);
      even.push_back(lerp(lerp(lerp(lap[i], leave, share), middle, share),
                          lerp(middle, lerp(arrive, lap[next], share), share), share));
      at_m += step_m;
    }
    at_m -= gap_m;
  }
  return denoised(even, passes);
}

}  // namespace

LapPlaces merge_sparse_laps(const LapPlaces& trace_m, const std::vector<TraceLap>& laps) {
  constexpr std::size_t most_merged_fixes = 2000;
  std::vector<Plan> lap;
  for (std::size_t i = laps.front().first; i <= laps.front().last; ++i) {
    // The last fix may be all but the first again.
    if (lap.empty() || length(plan(trace_m[i]) - lap.front()) >= least_gap_m) {
      lap.push_back(plan(trace_m[i]));
    }
  }
  std::size_t fixes = lap.size();
  for (std::size_t other = 1; other < laps.size(); ++other) {
    for (std::size_t i = std::max<std::size_t>(laps[other].first, 1);
         i <= laps[other].last && fixes < most_merged_fixes; ++i, ++fixes) {
      fill_gap(lap, plan(trace_m[i]), plan(trace_m[i + 1] - trace_m[i - 1]));
    }
  }
  // A lap that is no lap is left for the importer to refuse.
  if (lap.size() > 2 && check_lap_length(perimeter_m(lap))) {
    lap = smoothed(lap);
  }
  LapPlaces places_m;
  for (const Plan place : lap) {
    places_m.push_back({place.x, place.y, 0});
  }
  return places_m;
}

}  // namespace chicane
