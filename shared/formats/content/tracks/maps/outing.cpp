#include "shared/formats/content/tracks/maps/outing.hpp"

#include <algorithm>
#include <optional>

#include <fmt/ranges.h>

#include "shared/formats/content/tracks/closure.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/maps/log_layouts.hpp"
#include "shared/formats/content/tracks/maps/projection.hpp"
#include "shared/formats/content/tracks/maps/road_graph.hpp"
#include "shared/formats/content/tracks/maps/sparse_laps.hpp"

namespace chicane {
namespace {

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

void settle_heights(LapPlaces& places_m, const std::vector<LapPlaces>& laps_m,
                    const TraceLap& taken, OutingLap& outing) {
  const std::vector<double> heights_m = agreed_heights_m(laps_m, taken.length_m);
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
  // The samples start at the gate, and the lap at the first fix after it.
  const double lead = length(plan(places_m.front() - taken.entry_m)) / taken.length_m;
  for (std::size_t i = 0; i < places_m.size(); ++i) {
    places_m[i].z = value_at(profile, 1, wrapped_m(lead + shares[i], 1));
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

Trace trace_of(const MapLine& line) {
  Trace trace;
  for (std::size_t i = 0; i < line.points.size(); ++i) {
    trace.places_m.push_back(project(line.points[i], line.points.front()));
    trace.times.push_back(line.times_s.empty() ? static_cast<double>(i) : line.times_s[i]);
  }
  return trace;
}

std::string describe_choice(const LogLayout& layout, std::size_t laps_in_log) {
  if (laps_in_log == 1) {
    return "the log has one whole lap, which was taken";
  }
  return fmt::format(
      "the log has {} whole laps{}; of the cleanest, the most typical was taken", laps_in_log,
      layout.lap_count < laps_in_log ? fmt::format(", {} of them this way round", layout.lap_count)
                                     : "");
}

/// The layout's line, with what there is to say of the log's quality.
LapPlaces logged_lap(const Trace& trace, const LogLayout& layout, bool has_heights,
                     OutingLap& outing) {
  const TraceLap& taken = layout.best.front();
  const bool is_sparse = fix_spacing_m(taken) > sparse_step_m;
  const bool is_merged = is_sparse && layout.best.size() > 1;
  LapPlaces places_m = is_merged ? merge_sparse_laps(trace.places_m, layout.best)
                                 : closed_lap(trace.places_m, taken);
  // The ends are from different passes, so their noise would make a kink if they crowded.
  if (outing.starts_anywhere && !is_merged &&
      length(plan(places_m.back() - places_m.front())) < fix_spacing_m(taken) / 2) {
    places_m.pop_back();
  }
  if (taken.flaw == LapFlaw::stop) {
    outing.warnings.emplace_back(
        "the log has no lap without a stop, so the road may follow the pit lane; expected a flying "
        "lap");
  } else if (taken.flaw == LapFlaw::lost_signal) {
    outing.warnings.emplace_back(
        "the log's best lap has a gap in its fixes, where the road is a guess");
  }
  if (is_sparse) {
    outing.warnings.push_back(fmt::format(
        "the log's fixes are {:.0f} m apart, so corners may be metres out{}; expected a fix every "
        "second",
        fix_spacing_m(taken),
        is_merged ? fmt::format(", though {} laps were merged", layout.best.size()) : ""));
  }
  if (trace.smoothing_m > 0) {
    outing.notes.push_back(fmt::format("the log's noise was smoothed away, over {:.0f} m",
                                       max(trace.smoothing_m, 1.0)));
  }
  if (has_heights) {
    settle_heights(places_m, layout.samples_m, taken, outing);
  }
  return places_m;
}

}  // namespace

std::vector<OutingLap> take_laps(const MapLine& line) {
  if (line.origin == LineOrigin::mapped) {
    return {};
  }
  Trace trace = trace_of(line);
  // A logger may have saved its trace as a drawing.
  const bool is_log = line.origin == LineOrigin::recorded || cut_into_laps(trace).repeats;
  if (is_log) {
    trace = clean_trace(trace);
  }
  TraceLaps cut = cut_into_laps(trace);
  const std::optional<TraceLap> whole = cut.is_certain ? std::nullopt : as_one_lap(trace.places_m);
  if (whole) {
    cut.laps = {*whole};
    cut.laps.front().flaw = cut.has_stops ? LapFlaw::stop : LapFlaw::none;
    cut.is_whole_trace = true;
  }
  if (cut.laps.empty() || (whole && !is_log)) {
    return {};
  }
  const LogLayouts found = sort_into_layouts(trace.places_m, cut.laps);
  std::vector<OutingLap> outings;
  for (const LogLayout& layout : found.layouts) {
    OutingLap& outing = outings.emplace_back(OutingLap{.starts_anywhere = !cut.is_whole_trace});
    if (!cut.is_whole_trace) {
      outing.notes.push_back(describe_choice(layout, cut.laps.size()));
    } else if (!whole) {
      outing.notes.emplace_back("the line runs on past its start, and was cut there");
    }
    if (!found.left_out_m.empty()) {
      outing.warnings.push_back(fmt::format(
          "the log also goes round another way ({:.0f} m), which was left out; a layout needs two "
          "laps, and one of them clean",
          fmt::join(found.left_out_m, " m, ")));
    }
    for (const Position& place_m : is_log ? logged_lap(trace, layout, line.has_heights, outing)
                                          : closed_lap(trace.places_m, layout.best.front())) {
      outing.points.push_back(unproject(place_m, line.points.front()));
    }
    if (!whole || point_key(line.points.front()) == point_key(line.points.back())) {
      outing.points.push_back(outing.points.front());
    }
  }
  return outings;
}

}  // namespace chicane
