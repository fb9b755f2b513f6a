#include "shared/formats/content/tracks/maps/log_layouts.hpp"

#include <algorithm>

#include "shared/formats/content/tracks/maps/quantile.hpp"

namespace chicane {
namespace {

struct SampledLap {
  TraceLap lap;
  LapPlaces samples_m;
};

/// Laps that take the same way.
using Way = std::vector<SampledLap>;

/// Of a very long log, laps from all through it.
std::vector<SampledLap> sample_laps(const LapPlaces& trace_m, const std::vector<TraceLap>& laps) {
  constexpr std::size_t most_compared_laps = 200;
  const std::size_t count = std::min(laps.size(), most_compared_laps);
  std::vector<SampledLap> sampled;
  for (std::size_t i = 0; i < count; ++i) {
    const TraceLap& lap = laps[i * laps.size() / count];
    sampled.push_back({lap, samples_of(trace_m, lap)});
  }
  return sampled;
}

/// A lap shares a way with every lap that it stays near, so that noise does not split a way.
std::vector<Way> sort_into_ways(const std::vector<SampledLap>& laps) {
  constexpr double same_road_m = 30;
  constexpr double cut_corner_share = 0.2;  // Of the distance between fixes.
  std::vector<std::size_t> labels;
  for (std::size_t i = 0; i < laps.size(); ++i) {
    labels.push_back(i);
    const double reach_m = same_road_m + cut_corner_share * fix_spacing_m(laps[i].lap);
    for (std::size_t other = 0; other < i; ++other) {
      const std::size_t label = labels[other];
      if (label != i && take_same_way(laps[i].samples_m, laps[other].samples_m, reach_m)) {
        std::ranges::replace(labels, label, i);
      }
    }
  }
  std::vector<Way> ways(laps.size());
  for (std::size_t i = 0; i < laps.size(); ++i) {
    ways[labels[i]].push_back(laps[i]);
  }
  std::erase_if(ways, [](const Way& way) { return way.empty(); });
  return ways;
}

LapFlaw least_flaw(const Way& way) {
  LapFlaw least = LapFlaw::stop;
  for (const SampledLap& sampled : way) {
    least = std::min(least, sampled.lap.flaw);
  }
  return least;
}

double median_length_m(const Way& way) {
  std::vector<double> lengths_m;
  for (const SampledLap& sampled : way) {
    lengths_m.push_back(sampled.lap.length_m);
  }
  return quantile(lengths_m, 0.5);
}

Way of_length(Way way, double lap_m) {
  std::erase_if(way, [&](const SampledLap& sampled) {
    return abs(sampled.lap.length_m - lap_m) > lap_length_spread * lap_m;
  });
  return way;
}

/// All the laps of a layout may be slow in one place, where another layout goes straight on.
Way cleanest(Way way) {
  const LapFlaw flaw = least_flaw(way);
  std::erase_if(way, [&](const SampledLap& sampled) { return sampled.lap.flaw != flaw; });
  const auto slow_passes = [](const SampledLap& sampled) { return sampled.lap.slow_passes; };
  const std::size_t fewest = slow_passes(*std::ranges::min_element(way, {}, slow_passes));
  std::erase_if(
      way, [&](const SampledLap& sampled) { return slow_passes(sampled) > fewest + fewest / 2; });
  return of_length(way, median_length_m(way));
}

std::vector<LapPlaces> all_samples(const Way& way) {
  std::vector<LapPlaces> samples_m;
  for (const SampledLap& sampled : way) {
    samples_m.push_back(sampled.samples_m);
  }
  return samples_m;
}

LogLayout layout_of(const Way& way) {
  const Way clean = cleanest(way);
  LogLayout layout{.lap_count = way.size(),
                   .samples_m = all_samples(of_length(way, median_length_m(clean)))};
  for (const SampledLap& sampled : clean) {
    layout.best.push_back(sampled.lap);
  }
  // Two laps cannot outvote each other.
  const std::vector<LapPlaces> clean_m = all_samples(clean);
  const std::vector<double> off_m =
      strays_m(clean_m, clean.size() > 2 ? clean_m : layout.samples_m);
  std::swap(layout.best.front(), layout.best[std::ranges::min_element(off_m) - off_m.begin()]);
  return layout;
}

}  // namespace

LogLayouts sort_into_layouts(const LapPlaces& trace_m, const std::vector<TraceLap>& laps) {
  const std::vector<SampledLap> sampled = sample_laps(trace_m, laps);
  const LapFlaw flaw = least_flaw(sampled);
  const std::vector<Way> ways = sort_into_ways(sampled);
  const auto is_sound = [&](const Way& way) { return least_flaw(way) == flaw; };
  // Beside a way that was driven again and again, one that was driven once may be a detour.
  const bool any_repeats =
      std::ranges::any_of(ways, [&](const Way& way) { return way.size() > 1 && is_sound(way); });
  LogLayouts found;
  for (const Way& way : ways) {
    if (is_sound(way) && (way.size() > 1 || !any_repeats)) {
      found.layouts.push_back(layout_of(way));
    } else if (is_sound(way) || way.size() > 1) {
      found.left_out_m.push_back(median_length_m(way));
    }
  }
  std::ranges::stable_sort(found.layouts, std::ranges::greater(),
                           [](const LogLayout& layout) { return layout.best.front().length_m; });
  return found;
}

}  // namespace chicane
