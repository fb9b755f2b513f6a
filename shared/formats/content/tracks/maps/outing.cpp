#include "shared/formats/content/tracks/maps/outing.hpp"

#include <algorithm>

#include "shared/formats/content/tracks/closure.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/maps/gps_noise.hpp"
#include "shared/formats/content/tracks/maps/lap_gates.hpp"
#include "shared/formats/content/tracks/maps/projection.hpp"
#include "shared/formats/content/tracks/maps/quantile.hpp"
#include "shared/formats/content/tracks/maps/road_graph.hpp"

namespace chicane {
namespace {

using LapPlaces = std::vector<Position>;

/// Laps are compared at this many places, and at most this many of them.
constexpr std::size_t lap_samples = 256;
constexpr std::size_t most_compared_laps = 100;

/// The drift is taken out evenly along the lap, so that it closes.
LapPlaces closed_lap(const LapPlaces& trace_m, const TraceLap& lap) {
  LapPlaces places_m;
  Position last_m = lap.entry_m;
  double station_m = 0;
  for (std::size_t i = lap.first; i <= lap.last; ++i) {
    station_m += length(plan(trace_m[i] - last_m));
    last_m = trace_m[i];
    places_m.push_back(last_m - lap.drift_m * (station_m / lap.length_m));
  }
  return places_m;
}

/// The distance along a closed lap of each point, as a share of the lap, and then 1.
std::vector<double> shares_along(const LapPlaces& places_m) {
  std::vector<double> shares{0};
  for (std::size_t i = 0; i < places_m.size(); ++i) {
    shares.push_back(shares.back() +
                     length(plan(places_m[after(i, places_m.size())] - places_m[i])));
  }
  const double lap_m = max(shares.back(), 1e-6);
  for (double& share : shares) {
    share /= lap_m;
  }
  return shares;
}

/// Evenly spaced from the gate on, so that those of different laps match.
LapPlaces samples_of(LapPlaces places_m, const Position& entry_m) {
  places_m.insert(places_m.begin(), entry_m);
  const std::vector<double> shares = shares_along(places_m);
  LapPlaces samples_m;
  for (std::size_t i = 0; samples_m.size() < lap_samples;) {
    const double share = static_cast<double>(samples_m.size()) / lap_samples;
    while (i + 1 < places_m.size() && shares[i + 1] <= share) {
      ++i;
    }
    samples_m.push_back(lerp(places_m[i], places_m[after(i, places_m.size())],
                             (share - shares[i]) / max(shares[i + 1] - shares[i], 1e-12)));
  }
  return samples_m;
}

/// The one that strays least from the median of them all. An excursion or a lost signal strays far.
std::size_t most_typical(const std::vector<LapPlaces>& laps_m) {
  std::vector<double> strays_m2(laps_m.size());
  for (std::size_t i = 0; i < lap_samples; ++i) {
    std::vector<double> east_m;
    std::vector<double> north_m;
    for (const LapPlaces& lap_m : laps_m) {
      east_m.push_back(lap_m[i].x);
      north_m.push_back(lap_m[i].y);
    }
    const Plan median{quantile(east_m, 0.5), quantile(north_m, 0.5)};
    for (std::size_t lap = 0; lap < laps_m.size(); ++lap) {
      strays_m2[lap] = max(strays_m2[lap], square(length(plan(laps_m[lap][i]) - median)));
    }
  }
  return std::ranges::min_element(strays_m2) - strays_m2.begin();
}

/// A receiver's heights drift by metres. So they are averaged over the laps and blurred, and are
/// dropped unless the hills stand clear of how much the laps disagree.
std::vector<double> agreed_heights_m(const std::vector<LapPlaces>& laps_m, double lap_m) {
  constexpr double blur_m = 30;
  constexpr double clear_by = 3;  // Standard errors.
  const auto count = static_cast<double>(laps_m.size());
  const auto passes = static_cast<int>(min(2 * square(blur_m * lap_samples / lap_m), 400.0));
  std::vector<double> mean_m(lap_samples);
  double level_m = 0;
  double total_m2 = 0;
  for (const LapPlaces& samples_m : laps_m) {
    std::vector<double> heights_m;
    double own_level_m = 0;
    for (const Position& sample_m : samples_m) {
      heights_m.push_back(sample_m.z);
      own_level_m += sample_m.z / lap_samples;
    }
    heights_m = blurred(std::move(heights_m), passes);
    level_m += own_level_m / count;
    for (std::size_t i = 0; i < lap_samples; ++i) {
      mean_m[i] += (heights_m[i] - own_level_m) / count;
      total_m2 += square(heights_m[i] - own_level_m) / count;
    }
  }
  double hills_m2 = 0;
  for (double& height_m : mean_m) {
    hills_m2 += square(height_m);
    height_m += level_m;
  }
  const bool are_clear = hills_m2 * (count - 1) >= square(clear_by) * (total_m2 - hills_m2);
  return laps_m.size() == 1 || are_clear ? mean_m : std::vector<double>();
}

void settle_heights(LapPlaces& places_m, const std::vector<LapPlaces>& laps_m, double lap_m,
                    OutingLap& outing) {
  const std::vector<double> heights_m = agreed_heights_m(laps_m, lap_m);
  if (heights_m.empty()) {
    outing.notes.emplace_back("the laps disagree on the heights, so those were left out");
  } else if (laps_m.size() == 1) {
    outing.notes.emplace_back("the heights are those of one lap, smoothed, and may be metres out");
  } else {
    outing.notes.emplace_back("the logged heights were averaged over the laps, and smoothed");
  }
  Profile profile;
  for (std::size_t i = 0; i < heights_m.size(); ++i) {
    profile.push_back({static_cast<double>(i) / lap_samples, heights_m[i], 1});
  }
  const std::vector<double> shares = shares_along(places_m);
  for (std::size_t i = 0; i < places_m.size(); ++i) {
    places_m[i].z = value_at(profile, 1, shares[i]);
  }
}

/// The trace as one lap, if it ends where it began.
std::optional<TraceLap> as_one_lap(const LapPlaces& trace_m) {
  std::vector<Plan> places;
  for (const Position& place_m : trace_m) {
    places.push_back(plan(place_m));
  }
  if (places.size() < 3 || !check_closed(places) || !check_lap_length(perimeter_m(places))) {
    return std::nullopt;
  }
  const bool meets = length(places.back() - places.front()) <= always_closes_m;
  return TraceLap{.last = trace_m.size() - 1,
                  .drift_m = {0, 0, meets ? trace_m.back().z - trace_m.front().z : 0},
                  .entry_m = trace_m.front(),
                  .length_m = perimeter_m(places)};
}

}  // namespace

std::optional<OutingLap> take_one_lap(const MapLine& line) {
  if (line.origin == LineOrigin::mapped) {
    return std::nullopt;
  }
  const GeoPoint& origin = line.points.front();
  CleanTrace trace;
  for (const GeoPoint& point : line.points) {
    trace.places_m.push_back(project(point, origin));
  }
  // A logger may have saved its trace as a drawing.
  const bool is_log =
      line.origin == LineOrigin::recorded || cut_into_laps(trace.places_m).usual.size() > 1;
  if (is_log) {
    trace = clean_trace(trace.places_m);
  }
  TraceLaps laps = cut_into_laps(trace.places_m);
  const std::optional<TraceLap> whole = laps.is_certain ? std::nullopt : as_one_lap(trace.places_m);
  if (whole) {
    laps = {.usual = {*whole}, .is_whole_trace = true};
  }
  if (laps.usual.empty() || (whole && !is_log)) {
    return std::nullopt;
  }
  laps.usual.resize(std::min(laps.usual.size(), most_compared_laps));
  std::vector<LapPlaces> samples_m;
  samples_m.reserve(laps.usual.size());
  for (const TraceLap& lap : laps.usual) {
    samples_m.push_back(samples_of(closed_lap(trace.places_m, lap), lap.entry_m));
  }
  const TraceLap& taken = laps.usual[most_typical(samples_m)];
  LapPlaces places_m = closed_lap(trace.places_m, taken);

  OutingLap outing{.starts_anywhere = !laps.is_whole_trace};
  if (!laps.is_whole_trace) {
    outing.notes.push_back(fmt::format(
        "of the whole laps in the log, which number {}, the most typical was taken", laps.count));
  } else if (!whole) {
    outing.notes.emplace_back("the line runs on past its start, and was cut there");
  }
  if (trace.smoothing_m > 0) {
    outing.notes.push_back(fmt::format("the log's noise was smoothed away, over {:.0f} m",
                                       max(trace.smoothing_m, 1.0)));
  }
  if (is_log && line.has_heights) {
    settle_heights(places_m, samples_m, taken.length_m, outing);
  }
  for (const Position& place_m : places_m) {
    outing.points.push_back(unproject(place_m, origin));
  }
  if (!whole || point_key(line.points.front()) == point_key(line.points.back())) {
    outing.points.push_back(outing.points.front());
  }
  return outing;
}

}  // namespace chicane
