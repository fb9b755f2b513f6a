#include "shared/tools/lab/lab.hpp"

#include <cmath>

#include <doctest/doctest.h>

#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/tools/lab/rig.hpp"
#include "shared/tools/lab/stint.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/real_data.hpp"

namespace chicane::lab {
namespace {

TrackRef track_named(const std::string& name_or_path) {
  std::vector<std::string> warnings;
  return test::must(load_track(name_or_path, {}, warnings));
}

void check_figures(const Experiment& experiment, const TrackRef& circuit) {
  const Report report = test::must(experiment.run(circuit));
  CHECK_FALSE(report.figures.empty());
  CHECK_FALSE(report.chart.panels.empty());
  for (const Figure& figure : report.figures) {
    INFO(std::string(experiment.name), ": ", figure.name);
    CHECK(figure.value >= figure.low);
    CHECK(figure.value <= figure.high);
  }
}

TEST_CASE("every figure of every experiment is within its limits") {
  const TrackRef circuit = track_named(std::string(default_track_name));
  std::string names;
  for (const Experiment& experiment : experiments()) {
    names += std::string(experiment.name) + " ";
    check_figures(experiment, circuit);
  }
  CHECK(names ==
        "frame-rate clock heun rough-15hz landing magic-formula budget-tyre standstill launch "
        "temperature relaxation breakaway surfaces weight-transfer abs drift kerbs real-car "
        "downforce slipstream boost tunnelling impact damage fuel tyre-wear pit-loss crossover "
        "drying-line ");
}

TEST_CASE("on real circuits, fuel, wear, the pit lane and rain cost what they do in Formula 1" *
          test::needs_real_data()) {
  for (const char* file : {"tracks/Monza.csv", "tracks/Suzuka.csv", "tracks/de-1927.geojson"}) {
    const std::optional<std::filesystem::path> path = test::real_data(file);
    if (!path) {
      return;
    }
    INFO(std::string(file));
    const TrackRef circuit = track_named(path->string());
    // So the published bands hold as they are.
    CHECK(lap_scale(test::must(TestDay(circuit).planned_lap_s({}))) == 1);
    for (const Experiment& experiment : experiments()) {
      if (experiment.on_circuit != nullptr) {
        check_figures(experiment, circuit);
      }
    }
  }
}

TEST_CASE("a figure beyond its limit, or one that is not a number, misses") {
  Report report;
  report.at_most("high", 2, 1);
  report.near("low", -11.1, -10, 0.1);
  report.at_least("not a number", std::nan(""), 0);
  double largest = 0;
  for (const double value : {1.0, std::nan(""), 2.0}) {
    keep_largest(largest, value);
  }
  report.at_most("once not a number", largest, 3);
  for (const Figure& figure : report.figures) {
    CHECK_FALSE(figure.passed());
  }
}

TEST_CASE("chicane lab prints one experiment's figures, and saves its plot") {
  const test::ScratchFolder folder;
  const test::Finished run =
      test::run("chicane", {"lab", "abs", "--json", "--svg", folder / "plots"});
  CHECK(run.status == 0);
  REQUIRE_FALSE(run.json_lines().empty());
  for (const nlohmann::json& line : run.json_lines()) {
    CHECK(line.at("experiment") == "abs");
    CHECK(line.at("figure").is_string());
    CHECK(line.at("value").is_number());
    CHECK(line.at("passed") == true);
  }
  CHECK(std::filesystem::file_size(folder / "plots/abs.svg") > 1000);

  const test::Finished unknown = test::run("chicane", {"lab", "brakes"});
  CHECK(unknown.status == 2);
  CHECK(unknown.err == test::Contains("weight-transfer"));
}

}  // namespace
}  // namespace chicane::lab
