#include "shared/formats/content/tracks/maps/trace_passes.hpp"

#include <algorithm>

#include "shared/formats/content/tracks/maps/quantile.hpp"

namespace chicane {
namespace {

constexpr double gate_reach_m = 40;  // To each side, which takes in a pit lane.
constexpr double gate_heading_cosine = 0.8;
constexpr double gate_spacing_m = 50;
constexpr double most_gates = 300;
constexpr std::size_t most_passes = 2000;  // Of each gate, which bounds the memory.

struct Step {
  double from_m = 0;
  double length_m = 0;
  double duration = 0;
  double speed = 0;
};

std::vector<Step> steps_of(const Trace& trace) {
  std::vector<Step> steps;
  double station_m = 0;
  for (std::size_t i = 1; i < trace.places_m.size(); ++i) {
    const double step_m = length(plan(trace.places_m[i] - trace.places_m[i - 1]));
    const double duration = max(trace.times[i] - trace.times[i - 1], 1e-3);
    steps.push_back({station_m, step_m, duration, step_m / duration});
    station_m += step_m;
  }
  return steps;
}

std::vector<Pass> passes_at_gate(const std::vector<Position>& trace_m,
                                 const std::vector<Step>& steps, std::size_t gate) {
  const Plan middle = plan(trace_m[gate]);
  const Plan ahead = (plan(trace_m[gate + 1]) - middle) * (1 / max(steps[gate].length_m, 1e-6));
  std::vector<Pass> passes;
  for (std::size_t i = 0; i < steps.size() && passes.size() < most_passes; ++i) {
    const double from_m = dot(plan(trace_m[i]) - middle, ahead);
    const double to_m = dot(plan(trace_m[i + 1]) - middle, ahead);
    if (from_m > 0 || to_m <= 0 || to_m - from_m < gate_heading_cosine * steps[i].length_m) {
      continue;
    }
    const double share = from_m / (from_m - to_m);
    const Position place_m = lerp(trace_m[i], trace_m[i + 1], share);
    if (const double aside_m = length(plan(place_m) - middle); aside_m <= gate_reach_m) {
      passes.push_back({i, share, place_m, steps[i].from_m + share * steps[i].length_m, aside_m});
    }
  }
  return passes;
}

void add_slow_passes(const std::vector<Pass>& passes, const std::vector<Step>& steps,
                     TracePasses& found) {
  constexpr double slow_share = 0.6;  // Of the fastest pass.
  double fastest = 0;
  for (const Pass& pass : passes) {
    // Where time is counted in fixes, a lost signal looks like a burst of speed.
    const double reach_m = sparse_step_m + steps[pass.step].length_m;
    if (count_between(found.lost_signals_m, pass.station_m - reach_m, pass.station_m + reach_m) ==
        0) {
      fastest = max(fastest, steps[pass.step].speed);
    }
  }
  for (const Pass& pass : passes) {
    if (steps[pass.step].speed < slow_share * fastest) {
      found.slow_m.push_back(pass.station_m);
    }
  }
}

}  // namespace

std::size_t count_between(const std::vector<double>& stations_m, double from_m, double to_m) {
  return std::ranges::upper_bound(stations_m, to_m) - std::ranges::lower_bound(stations_m, from_m);
}

TracePasses find_passes(const Trace& trace) {
  constexpr double stop_share = 0.1;  // Of the usual speed. A hairpin is taken faster.
  constexpr double least_stop = 4;    // Seconds or fixes.
  const std::vector<Step> steps = steps_of(trace);
  TracePasses found{.length_m = steps.empty() ? 0 : steps.back().from_m + steps.back().length_m};
  for (const double time : trace.gap_times) {
    const std::size_t next = std::ranges::upper_bound(trace.times, time) - trace.times.begin();
    if (next > 0 && next <= steps.size()) {
      found.lost_signals_m.push_back(steps[next - 1].from_m + steps[next - 1].length_m / 2);
    }
  }
  std::vector<double> speeds;
  double next_gate_m = 0;
  for (std::size_t gate = 0; gate < steps.size(); ++gate) {
    if (steps[gate].from_m >= next_gate_m) {
      next_gate_m = steps[gate].from_m + max(gate_spacing_m, found.length_m / most_gates);
      found.gates.push_back(passes_at_gate(trace.places_m, steps, gate));
      add_slow_passes(found.gates.back(), steps, found);
      speeds.push_back(steps[gate].speed);
    }
  }
  std::ranges::sort(found.slow_m);
  const double usual_speed = quantile(speeds, 0.5);
  for (const Step& step : steps) {
    if (step.duration >= least_stop && step.speed < stop_share * usual_speed) {
      found.stops_m.push_back(step.from_m);
    }
  }
  return found;
}

}  // namespace chicane
