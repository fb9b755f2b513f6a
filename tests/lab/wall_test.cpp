#include <doctest/doctest.h>

#include "shared/tools/lab/optimiser.hpp"
#include "shared/tools/lab/wall_search.hpp"
#include "shared/tools/lab/walled_corner.hpp"

namespace chicane::lab {
namespace {

TEST_CASE("the optimiser finds the bottom of Rosenbrock's valley, at (1, 1, 1, 1)") {
  const auto valley = [](std::span<const float> x) {
    float height = 0;
    for (std::size_t i = 1; i < x.size(); ++i) {
      height += 100 * square(x[i] - square(x[i - 1])) + square(1 - x[i - 1]);
    }
    return height;
  };
  const std::vector<float> bottom =
      minimise(valley, {.dimensions = 4, .generations = 300, .seed = 1});
  REQUIRE(bottom.size() == 4);
  for (const float x : bottom) {
    CHECK(x == doctest::Approx(1).epsilon(0.001));
  }
}

TEST_CASE("a walled corner tells a run that touches from one that does not") {
  const CornerDriver driver({.radius_m = 40, .run_up_m = 80, .arrival_mps = 20}, DamageMode::full);
  CornerPlan plan{.braking_m = 15, .speeds_mps = {15, 15, 15, 15, 15, 15}};
  const CornerRun in_the_middle = driver.drive(plan);
  CHECK_FALSE(in_the_middle.touched);
  CHECK(in_the_middle.knocked_mps == 0);

  plan.offsets_m[4] = -8;
  const CornerRun wide = driver.drive(plan);
  CHECK(wide.touched);
  CHECK(wide.knocked_mps > 0);
  CHECK_FALSE(wide.left_road);
}

TEST_CASE("figures: longer searches of the walls find the same" * doctest::skip()) {
  for (const std::uint64_t seed : {2, 3}) {
    Report report;
    search_walls(report, {.generations = 300, .seed = seed});
    for (const Figure& figure : report.figures) {
      fmt::print("seed {}: {} {:.4f}\n", seed, figure.name, figure.value);
      CHECK(figure.passed());
    }
  }
}

}  // namespace
}  // namespace chicane::lab
