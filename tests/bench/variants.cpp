// Chicane against itself, with one thing changed.
#include "tests/bench/recording.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/must.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::bench {
namespace {

constexpr double scaling_target = 1.2;

/// The budget tyre is given about the grip of the default car's own.
Scene with_budget_tyres(Scene scene) {
  CarSpec spec = scene.models.front()->spec();
  spec.tyre_model = TyreModel::budget;
  for (TyreSpec* tyre : {&spec.front.tyre, &spec.rear.tyre}) {
    tyre->budget = {.peak_slip = 0.11F,
                    .peak_mu = tyre->formula.pdx1,
                    .slide_mu = 0.8F * tyre->formula.pdx1,
                    .fall_off = 0.5F,
                    .side_ratio = tyre->formula.pdy1 / tyre->formula.pdx1};
  }
  scene.models = {std::make_shared<const CarModel>(test::must(CarModel::build(spec)))};
  return scene;
}

/// A loop of equal stretches of 625 m, each with two straights, a left and a right. Their number
/// changes only how the 180 degrees of a stretch are shared between its corners.
Scene on_repeating_track(Scene scene, int stretches) {
  const double net_turn_deg = 360.0 / stretches;
  std::string toml = "version = 1\nsections = [\n";
  for (int stretch = 0; stretch < stretches; ++stretch) {
    toml += fmt::format(
        "{{ straight_m = 250 }}, {{ left_deg = {}, radius_m = 80 }},\n"
        "{{ straight_m = 123.67 }}, {{ right_deg = {}, radius_m = 80 }},\n",
        90 + net_turn_deg / 2, 90 - net_turn_deg / 2);
  }
  scene.track = test::must(test::track_from_text(toml + "]\n", "repeating.toml"));
  return scene;
}

struct Comparison {
  double base_ns = 0;
  double changed_ns = 0;
  double base_distance_m = 0;
  double changed_distance_m = 0;

  double ratio() const { return changed_ns / base_ns; }
};

Comparison compare(const Scene& base, const Scene& changed, const Settings& settings) {
  const Recording first = record_race(base, settings.seconds);
  const Recording second = record_race(changed, settings.seconds);
  const std::vector<double> ns =
      interleaved_medians({{playback(first), playback(second)}}, settings.repeats);
  return {ns[0], ns[1], first.progress.mean_distance_m, second.progress.mean_distance_m};
}

}  // namespace

Table compare_simd_paths(const Settings& settings) {
  Table table{"SIMD paths",
              {{"simd", "path"},
               {"cars", "cars"},
               {"ns_per_car_tick", "ns per car per tick", 1},
               {"speed_up", "times as fast as scalar", 2}}};
  const std::span<const SimdPath> paths = available_simd_paths();
  for (const std::uint32_t cars : settings.grids) {
    const Recording race = record_race(usual_scene(cars), settings.seconds);
    std::vector<Trial> trials;
    for (const SimdPath path : paths) {
      trials.push_back(playback(race, path));
    }
    const std::vector<double> ns = interleaved_medians(trials, settings.repeats);
    for (std::size_t index = 0; index < paths.size(); ++index) {
      table.rows.push_back({std::string(name_of(paths[index])), static_cast<double>(cars),
                            ns[index], ns.front() / ns[index]});
    }
  }
  return table;
}

Table compare_tyres(const Settings& settings) {
  Table table{"Tyre models, in ns per car per tick",
              {{"cars", "cars"},
               {"magic_formula_ns", "Magic Formula", 1},
               {"budget_ns", "budget", 1},
               {"ratio", "ratio", 2},
               {"magic_formula_distance_m", "Magic Formula's distance (m)"},
               {"budget_distance_m", "budget's (m)"}}};
  for (const std::uint32_t cars : settings.grids) {
    const Scene scene = usual_scene(cars);
    const Comparison found = compare(scene, with_budget_tyres(scene), settings);
    table.rows.push_back({static_cast<double>(cars), found.base_ns, found.changed_ns, found.ratio(),
                          found.base_distance_m, found.changed_distance_m});
  }
  return table;
}

Table measure_scaling(const Settings& settings) {
  Table table{"Scaling, in ns per car per tick",
              {{"case", "from small to large"},
               {"small_ns", "small", 1},
               {"large_ns", "large", 1},
               {"small_distance_m", "small's distance (m)"},
               {"large_distance_m", "large's (m)"},
               {"ratio", "ratio", 2},
               {"at_most", "at most", 1},
               {"met", "met"}}};
  const auto add_row = [&](const std::string& name, const Scene& small, const Scene& large) {
    const Comparison found = compare(small, large, settings);
    table.rows.push_back({name, found.base_ns, found.changed_ns, found.base_distance_m,
                          found.changed_distance_m, found.ratio(), scaling_target,
                          found.ratio() <= scaling_target});
  };
  add_row(fmt::format("{} to {} cars", full_grid, max_seats), usual_scene(full_grid),
          usual_scene(max_seats));
  const Scene small = on_repeating_track(usual_scene(full_grid), 4);
  const Scene large = on_repeating_track(usual_scene(full_grid), 40);
  add_row(fmt::format("{:.1f} to {:.1f} km of track", small.track->length_m() / 1000,
                      large.track->length_m() / 1000),
          small, large);
  return table;
}

}  // namespace chicane::bench
