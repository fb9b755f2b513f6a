// Chicane against itself, with one thing changed.
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/race/endurance_options.hpp"
#include "tests/bench/recording.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/must.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::bench {
namespace {

constexpr double scaling_target = 1.2;
constexpr double race_kind_target = 1.15;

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

Scene with_every_builtin_car(Scene scene) {
  std::vector<std::string> warnings;
  scene.models.clear();
  for (const std::string& name : builtin_car_names()) {
    scene.models.push_back(test::must(load_car(name, warnings)));
  }
  return scene;
}

/// With the pit lane that comes with them. The rain grows for the whole of a full run.
Scene with_fuel_wear_and_rain(Scene scene) {
  const EnduranceOptions options{.fuel_rate = 1,
                                 .wear_rate = 1,
                                 .forecast = {.room = {{{0, 0.05F}, {100, 0.2F}}}, .count = 2}};
  WorldSettings& settings = scene.settings;
  settings.endurance =
      test::must(plan_endurance({scene.track, scene.models}, options, settings.seats, {}));
  settings.revision = lowest_revision(settings);
  return scene;
}

struct Comparison {
  double base_ns = 0;
  double changed_ns = 0;
  double base_distance_m = 0;
  double changed_distance_m = 0;

  double ratio() const { return changed_ns / base_ns; }

  std::vector<Cell> row(const std::string& name, double most_ratio) const {
    return {name,    base_ns,    changed_ns,           base_distance_m, changed_distance_m,
            ratio(), most_ratio, ratio() <= most_ratio};
  }
};

Comparison compare(const Scene& base, const Scene& changed, const Settings& settings) {
  const Recording first = record_race(base, settings.seconds);
  const Recording second = record_race(changed, settings.seconds);
  const std::vector<double> ns =
      interleaved_medians({{playback(first), playback(second)}}, settings.repeats);
  return {ns[0], ns[1], first.progress.mean_distance_m, second.progress.mean_distance_m};
}

}  // namespace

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
    table.rows.push_back(compare(small, large, settings).row(name, scaling_target));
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

Table compare_race_kinds(const Settings& settings) {
  Table table{fmt::format("Other races of {} cars, in ns per car per tick", full_grid),
              {{"race", "race"},
               {"plain_ns", "plain", 1},
               {"changed_ns", "this race", 1},
               {"plain_distance_m", "plain's distance (m)"},
               {"changed_distance_m", "this race's (m)"},
               {"ratio", "ratio", 2},
               {"at_most", "at most", 2},
               {"met", "met"}}};
  const Scene plain = usual_scene(full_grid);
  const auto add_row = [&](const std::string& name, const Scene& changed) {
    table.rows.push_back(compare(plain, changed, settings).row(name, race_kind_target));
  };
  const Scene mixed = with_every_builtin_car(plain);
  add_row(fmt::format("{} models", mixed.models.size()), mixed);
  add_row("fuel, wear and rain", with_fuel_wear_and_rain(plain));
  return table;
}

}  // namespace chicane::bench
