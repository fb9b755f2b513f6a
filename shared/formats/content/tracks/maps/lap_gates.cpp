#include "shared/formats/content/tracks/maps/lap_gates.hpp"

#include <algorithm>
#include <utility>

#include "shared/formats/content/tracks/maps/trace_passes.hpp"

namespace chicane {
namespace {

TraceLap lap_between(const Pass& entry, const Pass& exit, const TracePasses& passes) {
  constexpr double slip_road_m = 100;  // A car is off the track, and fast, at a pit lane's ends.
  TraceLap lap{.first = entry.share > 0 ? entry.step + 1 : entry.step,
               .last = exit.share > 0 ? exit.step : exit.step - 1,
               .drift_m = exit.place_m - entry.place_m,
               .entry_m = entry.place_m,
               .length_m = exit.station_m - entry.station_m,
               .slow_passes = count_between(passes.slow_m, entry.station_m - slip_road_m,
                                            exit.station_m + slip_road_m)};
  if (count_between(passes.stops_m, entry.station_m, exit.station_m) > 0) {
    lap.flaw = LapFlaw::stop;
  } else if (count_between(passes.lost_signals_m, entry.station_m, exit.station_m) > 0) {
    lap.flaw = LapFlaw::lost_signal;
  }
  return lap;
}

std::vector<TraceLap> laps_at_gate(const std::vector<Pass>& gate, const TracePasses& passes) {
  constexpr double gate_half_width_m = 15;
  std::vector<TraceLap> laps;
  const Pass* entry = nullptr;
  for (const Pass& pass : gate) {
    if (pass.aside_m > gate_half_width_m) {
      continue;
    }
    if (entry != nullptr && pass.station_m - entry->station_m >= min_lap_m &&
        pass.step > entry->step + 3) {
      laps.push_back(lap_between(*entry, pass, passes));
    }
    entry = &pass;
  }
  return laps;
}

/// A lap that closes badly was cut at a gate that also catches the road beside it.
double worth_m(const TraceLap& lap) {
  constexpr double most_drift_m = 7;
  constexpr double doubtful_share = 0.25;
  const bool is_clean = lap.flaw == LapFlaw::none && lap.slow_passes == 0 &&
                        length(plan(lap.drift_m)) <= most_drift_m;
  return lap.length_m * (is_clean ? 1 : doubtful_share);
}

/// The worth of the laps that have another of their length, and then that of the best lap.
std::pair<double, double> merit_m(std::vector<TraceLap> laps) {
  std::ranges::sort(laps, {}, &TraceLap::length_m);
  const auto is_like_next = [&](std::size_t i) {
    return i + 1 < laps.size() &&
           laps[i + 1].length_m <= (1 + lap_length_spread) * laps[i].length_m;
  };
  double repeated_m = 0;
  double best_m = 0;
  for (std::size_t i = 0; i < laps.size(); ++i) {
    repeated_m += is_like_next(i) || (i > 0 && is_like_next(i - 1)) ? worth_m(laps[i]) : 0;
    best_m = max(best_m, worth_m(laps[i]));
  }
  return {repeated_m, best_m};
}

}  // namespace

TraceLaps cut_into_laps(const Trace& trace) {
  constexpr double whole_trace_share = 0.8;
  const TracePasses passes = find_passes(trace);
  TraceLaps best{.has_stops = !passes.stops_m.empty()};
  std::pair<double, double> best_merit_m;
  std::size_t gates_with_laps = 0;
  for (const std::vector<Pass>& gate : passes.gates) {
    std::vector<TraceLap> laps = laps_at_gate(gate, passes);
    gates_with_laps += laps.empty() ? 0 : 1;
    if (const auto merit = merit_m(laps); merit > best_merit_m) {
      best_merit_m = merit;
      best.laps = std::move(laps);
    }
  }
  best.repeats = best_merit_m.first > 0;
  best.is_certain = best.repeats || 2 * gates_with_laps > passes.gates.size();
  // An outing that ends in the pits where it began also passes its start once.
  if (!best.is_certain && !passes.gates.empty()) {
    std::vector<TraceLap> laps = laps_at_gate(passes.gates.front(), passes);
    if (laps.size() == 1 && laps.front().length_m > whole_trace_share * passes.length_m) {
      best.laps = std::move(laps);
      best.is_whole_trace = true;
      best.is_certain = true;
    }
  }
  return best;
}

}  // namespace chicane
