// Figures for docs/measurements.md. They take minutes, so only `./run driver` runs them.
#include <ctime>
#include <filesystem>
#include <set>

#include <doctest/doctest.h>

#include "tests/driver/contest.hpp"
#include "tests/driver/session.hpp"
#include "tests/support/paths.hpp"

namespace chicane {
namespace {

/// Runs a contest at Monza on three seeds, with a link's delay, and at least 22 of 24 must finish.
void race_at_monza(std::string_view title, test::Contest contest) {
  const auto path = test::real_data("tracks/Monza.csv");
  REQUIRE(path);
  contest.track = test::track_named(path->string());
  contest.delay_ticks = test::longest_delay;
  for (contest.seed = 1; contest.seed <= 3; ++contest.seed) {
    const test::ContestReport report = test::run_contest(contest);
    fmt::print(
        "{}, seed {}: {} finish, {} passes, {} touches, {} s off the road, {} broken, {} resets\n",
        title, contest.seed, report.finishers, report.passes, report.touches, report.excursions,
        report.broken_cars, report.resets);
    CHECK(report.finishers >= 22);
  }
}

TEST_CASE("figures: laps" * doctest::skip()) {
  const auto folder = test::real_data("tracks");
  REQUIRE(folder);
  for (const auto& [file, optimum_s] : test::av21_optima) {
    const test::Venue venue(test::real_data(file)->string(),
                            test::source_file("shared/tools/lab/av21.toml").string());
    const double lap_s = test::flying_lap_s(venue, 0);
    fmt::print("AV-21, {}: {:.2f} s, {:+.1f}%\n", file, lap_s, 100 * (lap_s / optimum_s - 1));
  }
  const std::filesystem::directory_iterator files(*folder);
  for (const auto& file : std::set(begin(files), end(files))) {
    const test::Venue venue(file.path().string(), "gt");
    fmt::print("gt, {}:", file.path().filename().string());
    for (const Skill skill : {Skill::novice, Skill::amateur, Skill::pro}) {
      fmt::print(" {} {:.1f} s", name_of(skill), test::flying_lap_s(venue, 0, {}, skill));
    }
    const std::clock_t start = std::clock();
    const test::Venue aces = venue.for_aces();
    const double planning_s = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const double ace_s = test::flying_lap_s(aces, 0, {}, Skill::ace);
    fmt::print(" ace {:.1f} s, {:.1f}% under the pro, planned in {:.2f} s\n", ace_s,
               100 * (1 - ace_s / test::flying_lap_s(venue, 0)), planning_s);
  }
}

TEST_CASE("figures: races" * doctest::skip()) {
  const auto gt = test::car_named("gt");
  race_at_monza("pros", {.cars = {gt}});
  race_at_monza("aces", {.cars = {gt}, .skills = {Skill::ace}});
  race_at_monza("mixed skills", {.cars = {gt}, .skills = {Skill::mixed}});
  race_at_monza("all five cars", {.cars = test::every_builtin_car()});

  const auto spin_a_car = [](World& world) {
    constexpr Tick interval = Tick{30} * ticks_per_second;
    if (const Tick turn = world.state.tick / interval; world.state.tick % interval == 0) {
      CarState& car = world.state.cars[turn * 5 % world.state.cars.size()];
      if (car.is(CarFlag::present)) {
        car.body.spin_radps.z = turn % 2 == 0 ? 4 : -4;
      }
    }
  };
  race_at_monza("a spin every 30 s", {.cars = {gt}, .meddle = spin_a_car});
}

/// Times the drivers of a race apart from the rest, which is the step and the rules.
void measure_cost(std::string_view title, const test::Contest& contest) {
  const Scene scene = contest.scene();
  World world = test::must(make_world(scene));
  Race race(world.scene, contest.settings());
  Frame frame = empty_frame(world);
  std::vector<Driver> drivers = test::fill_grid(contest, frame);
  std::clock_t deciding = 0;
  std::clock_t stepping = 0;
  while (race.phase() < RacePhase::chequered_flag) {
    const std::clock_t before = std::clock();
    for (std::uint32_t seat = 0; seat < contest.seats; ++seat) {
      frame.inputs[seat] = drivers[seat].drive(world, &race);
    }
    const std::clock_t between = std::clock();
    for (Tick tick = 0; tick < ticks_per_decision; ++tick) {
      step(world, frame);
      race.observe(world, frame);
      frame.events.clear();
    }
    deciding += between - before;
    stepping += std::clock() - between;
  }
  const double decisions = static_cast<double>(world.state.tick) / ticks_per_decision;
  fmt::print("{}: a decision among {} cars takes {:.2f} µs, {:.2f} times the car's simulation\n",
             title, contest.seats,
             static_cast<double>(deciding) * 1e6 / CLOCKS_PER_SEC / decisions / contest.seats,
             static_cast<double>(deciding) / static_cast<double>(stepping));
}

TEST_CASE("figures: cost" * doctest::skip()) {
  test::Contest contest{
      .track = test::track_named("circuit"), .cars = {test::car_named("gt")}, .laps = 2};
  measure_cost("a sprint", contest);
  contest.laps = 0;
  contest.duration_s = 900;
  contest.endurance = {.fuel_rate = 8, .wear_rate = 8, .stops = 1, .random_rain = true};
  measure_cost("with fuel, wear and rain", contest);
}

TEST_CASE("figures: endurance" * doctest::skip()) {
  const std::array<std::pair<std::string_view, std::string>, 5> venues{
      {{"Monza.csv", "formula"},
       {"Spa.csv", "hyper"},
       {"Suzuka.csv", "gt"},
       {"mc-1929.geojson", "rally"},
       {"Norisring.csv", "drift"}}};
  for (const auto& [file, car] : venues) {
    const auto path = test::real_data(fmt::format("tracks/{}", file));
    REQUIRE(path);
    const test::ContestReport report = test::run_contest(
        {.track = test::track_named(path->string()),
         .cars = {test::car_named(car)},
         .skills = {Skill::mixed},
         .laps = 0,
         .duration_s = 3600,
         .endurance = {.fuel_rate = 2, .wear_rate = 2, .stops = 1, .random_rain = true},
         .seed = 1,
         .delay_ticks = test::longest_delay});
    fmt::print(
        "an hour, {}, {}: {} finish, {} strategies, {} passes, {} touches, {} s off the road, "
        "{} dry, {} drive-throughs\n",
        file, car, report.finishers, std::set(report.stints.begin(), report.stints.end()).size(),
        report.passes, report.touches, report.excursions, report.dry_cars, report.drive_throughs);
    CHECK(report.finishers >= 22);
  }
}

}  // namespace
}  // namespace chicane
