#include "shared/race/flags.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/physics/endurance/speed_limit.hpp"
#include "tests/driver/contest.hpp"
#include "tests/driver/session.hpp"

namespace chicane {
namespace {

TEST_CASE("under yellow a driver lifts, and stays behind a car that it would have passed") {
  constexpr float hazard_m = 800;
  const test::Venue venue = test::stadium(16);
  struct Outcome {
    float speed_mps;
    float lead_m;  // Over the slow car.
  };
  const auto at_hazard = [&](bool has_flags, float slow_car_m) {
    const test::Contest contest{
        .track = venue.track,
        .cars = {venue.car},
        .seats = 3,
        .endurance = {.pit_lane = false, .flags = has_flags, .ballast = true}};
    test::Session session(venue, contest.scene().settings, test::longest_delay);
    session.run_for(10);
    session.enter({.station_m = 300, .offset_m = -5, .speed_mps = 45}, 1);
    const std::uint32_t slow = session.park({});
    session.park({.station_m = hazard_m, .offset_m = -14});
    constexpr float slow_mps = 25;
    for (float station_m = slow_car_m; session.car(0).place.station_m < hazard_m;
         station_m += slow_mps * tick_s) {
      spawn(session.world(), slow, 0,
            {.station_m = station_m, .offset_m = 5, .speed_mps = slow_mps});
      session.tick();
    }
    CHECK(session.entrants()[0].contact_ticks == 0);
    return Outcome{length(session.car(0).body.velocity_mps), session.gap_m(slow, 0)};
  };
  CHECK(at_hazard(true, 1500).speed_mps < 0.75F * at_hazard(false, 1500).speed_mps);
  CHECK(at_hazard(false, 510).lead_m > 0);
  CHECK(at_hazard(true, 510).lead_m < 0);
}

TEST_CASE("a field is down to the safety car's limit in time, and keeps its order behind it") {
  constexpr Tick out_tick = Tick{75} * ticks_per_second;
  constexpr Tick in_tick = Tick{135} * ticks_per_second;
  test::Contest contest{.track = test::track_named("circuit"),
                        .cars = test::every_builtin_car(),
                        .skills = {Skill::mixed},
                        .seats = 10,
                        .laps = 2,
                        .endurance = {.flags = true},
                        .delay_ticks = test::longest_delay};
  std::vector<std::vector<std::uint32_t>> orders;
  float most_excess_mps = -1;
  contest.watch = [&](const World& world, const Race& race, const Frame&,
                      std::vector<Event>& events) {
    const Tick tick = world.state.tick;
    if (tick == out_tick || tick == in_tick) {
      events.push_back({tick == out_tick ? EventKind::safety_car_out : EventKind::safety_car_in});
    }
    if (tick == world.state.safety_car_tick || tick == in_tick) {
      orders.emplace_back();
      for (const Standing& entry : race.standings(world)) {
        orders.back().push_back(entry.seat);
      }
    }
    for (const CarState& car : world.state.cars) {
      if (safety_car_limits(world.state)) {
        most_excess_mps = max(most_excess_mps, length(car.body.velocity_mps) -
                                                   safety_car_limit_mps(*world.endurance()));
      }
    }
  };
  const test::ContestReport report = test::run_contest(contest);
  CHECK(abs(most_excess_mps) < 1);
  REQUIRE(orders.size() == 2);
  CHECK(orders.front() == orders.back());
  CHECK(report.drive_throughs == 0);
  CHECK(report.touches == 0);
}

TEST_CASE("a driver who is shown the blue flag lets the leader by within a few corners") {
  test::Contest contest{.track = test::track_named("circuit"),
                        .cars = {test::car_named("formula"), test::car_named("gt")},
                        .skills = {Skill::pro, Skill::novice},
                        .seats = 2,
                        .laps = 8,
                        .endurance = {.flags = true},
                        .delay_ticks = test::longest_delay};
  Tick blue_ticks = 0;
  contest.watch = [&](const World& world, const Race& race, const Frame&, std::vector<Event>&) {
    blue_ticks += flag_for(world, race, 1) == Flag::blue ? 1 : 0;
  };
  const test::ContestReport report = test::run_contest(contest);
  const std::uint32_t lappings = report.standings.front().laps - report.standings.back().laps;
  REQUIRE(lappings >= 2);
  CHECK(blue_ticks > 0);
  CHECK(blue_ticks < Tick{15} * ticks_per_second * lappings);
  CHECK(report.touches == 0);
}

}  // namespace
}  // namespace chicane
