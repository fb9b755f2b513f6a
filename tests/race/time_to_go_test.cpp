#include "shared/race/time_to_go.hpp"

#include <doctest/doctest.h>

#include "tests/race/puppets.hpp"

namespace chicane {
namespace {

/// After `watched_s` of two cars at steady speeds: the estimate, less what the rest really took.
double error_s(const RaceSettings& settings, double watched_s) {
  test::Field field(settings, 0);
  field.join(0, {.station_m = -10, .speed_mps = 30});
  field.join(1, {.station_m = -20, .speed_mps = 22});
  field.run_for(watched_s);
  const Microseconds expected_end_us =
      time_at(field.world.state.tick) + estimate_time_to_go(field.race, field.world);
  field.finish();
  return to_seconds(expected_end_us - time_at(field.world.state.tick));
}

TEST_CASE("once each car has done a lap, steady cars end their session when they are expected to") {
  constexpr Tick minute = Tick{60} * ticks_per_second;
  for (const RaceSettings& settings :
       {RaceSettings{.laps = 6}, RaceSettings{.duration_ticks = minute},
        RaceSettings{.laps = 3, .duration_ticks = minute},
        RaceSettings{.kind = SessionKind::qualifying, .duration_ticks = minute}}) {
    CAPTURE(format_limits(settings));
    CHECK(std::abs(error_s(settings, 25)) < 0.1);
  }
}

TEST_CASE("after the flag, the wait is for the last car on the track") {
  CHECK(std::abs(error_s({.laps = 2}, 27)) < 0.1);
}

TEST_CASE("before any lap has ended, the estimate is within a quarter of the race") {
  CHECK(std::abs(error_s({.laps = 6}, 5)) < 6 * 12.6 / 4);
}

TEST_CASE("a steady car drives as far as it is expected to, also when it is lapped") {
  constexpr Tick minute = Tick{60} * ticks_per_second;
  test::Field field({.duration_ticks = minute}, 0);
  field.join(0, {.station_m = -10, .speed_mps = 30});
  field.join(1, {.station_m = -20, .speed_mps = 22});
  field.run_for(5);
  CHECK(!estimate_distance_to_go_m(field.race, field.world, 1));
  field.run_for(20);
  std::vector<double> expected_m;
  for (const Standing& car : field.race.standings(field.world)) {
    expected_m.push_back(car.distance_m +
                         estimate_distance_to_go_m(field.race, field.world, car.seat).value_or(0));
  }
  field.finish();
  for (const Standing& car : field.race.standings(field.world)) {
    CHECK(std::abs(car.distance_m - expected_m.at(car.seat)) < 1);
    CHECK(!estimate_distance_to_go_m(field.race, field.world, car.seat));
  }
}

TEST_CASE("in a race of laps, a car has all of them to go from the start") {
  test::Field field({.laps = 6}, 0);
  field.join(0, {.station_m = -10, .speed_mps = 30});
  field.run_for(1);
  CHECK(estimate_distance_to_go_m(field.race, field.world, 0).value_or(0) ==
        doctest::Approx(6 * field.world.track().length_m() - 20).epsilon(0.001));
}

}  // namespace
}  // namespace chicane
