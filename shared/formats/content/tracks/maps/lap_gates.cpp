#include "shared/formats/content/tracks/maps/lap_gates.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "shared/formats/content/tracks/maps/quantile.hpp"

namespace chicane {
namespace {

constexpr double gate_half_width_m = 15;
constexpr double gate_heading_cosine = 0.8;
constexpr double gate_spacing_m = 50;
constexpr double most_gates = 300;

/// `stations_m` holds the distance along the trace of each of its points.
std::vector<TraceLap> laps_at_gate(const std::vector<Position>& trace_m,
                                   const std::vector<double>& stations_m, std::size_t gate) {
  const Plan middle = plan(trace_m[gate]);
  const Plan towards = plan(trace_m[gate + 1]) - middle;
  const Plan ahead = towards * (1 / max(length(towards), 1e-6));
  std::vector<TraceLap> laps;
  std::optional<TraceLap> lap;
  double entry_station_m = 0;
  for (std::size_t i = 0; i + 1 < trace_m.size(); ++i) {
    const double from_m = dot(plan(trace_m[i]) - middle, ahead);
    const double to_m = dot(plan(trace_m[i + 1]) - middle, ahead);
    const double step_m = stations_m[i + 1] - stations_m[i];
    if (from_m > 0 || to_m <= 0 || to_m - from_m < gate_heading_cosine * step_m) {
      continue;
    }
    const double share = from_m / (from_m - to_m);
    const Position crossing_m = lerp(trace_m[i], trace_m[i + 1], share);
    const double station_m = stations_m[i] + share * step_m;
    if (length(plan(crossing_m) - middle) > gate_half_width_m) {
      continue;
    }
    if (lap && station_m - entry_station_m >= min_lap_m && i > lap->first + 2) {
      laps.push_back({lap->first, share > 0 ? i : i - 1, crossing_m - lap->entry_m, lap->entry_m,
                      station_m - entry_station_m});
    }
    lap = TraceLap{.first = share > 0 ? i + 1 : i, .entry_m = crossing_m};
    entry_station_m = station_m;
  }
  return laps;
}

TraceLaps with_usual_laps(const std::vector<TraceLap>& laps) {
  constexpr double usual_within = 0.03;
  std::vector<double> lengths_m;
  lengths_m.reserve(laps.size());
  for (const TraceLap& lap : laps) {
    lengths_m.push_back(lap.length_m);
  }
  const double median_m = quantile(lengths_m, 0.5);
  TraceLaps found{.count = laps.size()};
  std::ranges::copy_if(laps, std::back_inserter(found.usual), [&](const TraceLap& lap) {
    return abs(lap.length_m - median_m) <= usual_within * median_m;
  });
  return found;
}

/// How much road is driven again, and then the length of a lap. A gate that also catches the road
/// beside it has short laps, and one that some laps miss has few.
std::pair<double, double> merit_m(const TraceLaps& laps) {
  if (laps.usual.empty()) {
    return {};
  }
  const double lap_m = laps.usual.front().length_m;
  return {static_cast<double>(laps.usual.size() - 1) * lap_m, lap_m};
}

}  // namespace

TraceLaps cut_into_laps(const std::vector<Position>& trace_m) {
  constexpr double whole_trace_share = 0.8;
  std::vector<double> stations_m{0};
  for (std::size_t i = 1; i < trace_m.size(); ++i) {
    stations_m.push_back(stations_m.back() + length(plan(trace_m[i] - trace_m[i - 1])));
  }
  TraceLaps best;
  TraceLaps from_start;
  std::size_t gates = 0;
  std::size_t gates_with_laps = 0;
  double next_gate_m = 0;
  for (std::size_t gate = 0; gate + 1 < trace_m.size(); ++gate) {
    if (stations_m[gate] < next_gate_m) {
      continue;
    }
    next_gate_m = stations_m[gate] + max(gate_spacing_m, stations_m.back() / most_gates);
    TraceLaps laps = with_usual_laps(laps_at_gate(trace_m, stations_m, gate));
    if (gate == 0 && laps.count == 1 &&
        laps.usual.front().length_m > whole_trace_share * stations_m.back()) {
      from_start = laps;
    }
    ++gates;
    gates_with_laps += laps.count > 0 ? 1 : 0;
    if (merit_m(laps) > merit_m(best)) {
      best = std::move(laps);
    }
  }
  best.is_certain = best.usual.size() > 1 || 2 * gates_with_laps > gates;
  // An outing that ends in the pits where it began also passes its start once.
  if (from_start.count == 1 && !best.is_certain) {
    from_start.is_whole_trace = true;
    from_start.is_certain = true;
    return from_start;
  }
  return best;
}

}  // namespace chicane
