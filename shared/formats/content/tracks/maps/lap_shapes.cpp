#include "shared/formats/content/tracks/maps/lap_shapes.hpp"

#include <algorithm>

#include "shared/formats/content/tracks/maps/quantile.hpp"

namespace chicane {
namespace {

double distance_to_side_m(Plan place, const LapPlaces& lap_m, std::size_t side) {
  const Plan from = plan(lap_m[side]);
  const Plan along = plan(lap_m[after(side, lap_m.size())]) - from;
  const double share =
      std::clamp(dot(place - from, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
  return length(place - from - along * share);
}

/// Each search starts where the last one ended, so laps that match are compared in one sweep.
bool stays_near(const LapPlaces& lap_m, const LapPlaces& other_m, double reach_m) {
  std::size_t side = 0;
  for (const Position& place_m : lap_m) {
    for (std::size_t tried = 0; distance_to_side_m(plan(place_m), other_m, side) > reach_m;
         ++tried) {
      if (tried == other_m.size()) {
        return false;
      }
      side = after(side, other_m.size());
    }
  }
  return true;
}

}  // namespace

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

LapPlaces samples_of(const LapPlaces& trace_m, const TraceLap& lap) {
  LapPlaces places_m = closed_lap(trace_m, lap);
  places_m.insert(places_m.begin(), lap.entry_m);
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

std::vector<double> strays_m(const std::vector<LapPlaces>& laps_m,
                             const std::vector<LapPlaces>& usual_m) {
  std::vector<double> farthest_m(laps_m.size());
  for (std::size_t i = 0; i < lap_samples; ++i) {
    std::vector<double> east_m;
    std::vector<double> north_m;
    for (const LapPlaces& lap_m : usual_m) {
      east_m.push_back(lap_m[i].x);
      north_m.push_back(lap_m[i].y);
    }
    const Plan median{quantile(east_m, 0.5), quantile(north_m, 0.5)};
    for (std::size_t lap = 0; lap < laps_m.size(); ++lap) {
      farthest_m[lap] = max(farthest_m[lap], length(plan(laps_m[lap][i]) - median));
    }
  }
  return farthest_m;
}

bool take_same_way(const LapPlaces& one_m, const LapPlaces& other_m, double reach_m) {
  return stays_near(one_m, other_m, reach_m) && stays_near(other_m, one_m, reach_m);
}

}  // namespace chicane
