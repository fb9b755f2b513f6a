// Through the pit lane, and the stops of whole sessions.
#include <algorithm>
#include <cmath>
#include <set>

#include <doctest/doctest.h>

#include "shared/bots/driver/pit_route.hpp"
#include "tests/driver/contest.hpp"
#include "tests/driver/session.hpp"

namespace chicane {
namespace {

using test::Contest;
using test::ContestReport;

Contest at_circuit(std::uint32_t seats, std::uint32_t laps, const EnduranceOptions& endurance) {
  return {.track = test::track_named("circuit"),
          .cars = {test::car_named("gt")},
          .seats = seats,
          .laps = laps,
          .endurance = endurance,
          .delay_ticks = test::longest_delay};
}

Forecast steady_rain(float rain) {
  return {.room = {{{0, rain}}}, .count = 1};
}

void check_tidy(const ContestReport& report) {
  CHECK(report.finishers == report.standings.size());
  CHECK(report.dry_cars == 0);
  CHECK(report.touches == 0);
  CHECK(report.excursions == 0);
  for (const Standing& entry : report.standings) {
    CHECK(entry.penalty_us == 0);
  }
}

TEST_CASE("every car keeps to the lane's limit and stops in its box, dry or wet") {
  for (const float rain : {0.0F, 1.0F}) {
    CAPTURE(rain);
    Contest contest = at_circuit(5, 2, {.stops = 1, .forecast = steady_rain(rain)});
    contest.cars = test::every_builtin_car();
    float most_excess_mps = -1;
    float farthest_from_box_m = 0;
    contest.watch = [&](const World& world, const Race&, const Frame&, std::vector<Event>&) {
      const PitLane& lane = *world.track().pit_lane();
      for (std::uint32_t seat = 0; seat < contest.seats; ++seat) {
        const CarState& car = world.state.cars[seat];
        const PitPhase phase = world.condition_of(car).pit_phase;
        if (phase != PitPhase::on_track) {
          most_excess_mps = max(most_excess_mps, length(car.body.velocity_mps) - lane.limit_mps);
        }
        if (phase == PitPhase::in_box) {
          const Vec2 apart_m{
              pit_station_m(world.track(), car.place.station_m) - lane.box_station_m(seat),
              car.place.offset_m - lane.box_m};
          farthest_from_box_m = max(farthest_from_box_m, length(apart_m));
        }
      }
    };
    const ContestReport report = test::run_contest(contest);
    check_tidy(report);
    CHECK(std::abs(most_excess_mps) < 1);
    CHECK(farthest_from_box_m < pit_box_width_m / 2);
    for (const std::string& stints : report.stints) {
      CHECK(stints.size() == 2);
      CHECK((stints == "ww") == (rain > 0));
    }
  }
}

TEST_CASE("a whole field that stops on one lap gets in and out without a touch") {
  Contest contest = at_circuit(24, 2, {.stops = 1});
  std::uint32_t touches = 0;
  contest.meddle = [&](const World& world) {
    const PitStations pass = pit_stations(world.track());
    for (const CarState& car : world.state.cars) {
      const float station_m = pit_station_m(world.track(), car.place.station_m);
      const bool touches_anything = car.is(CarFlag::hit_car) || car.is(CarFlag::hit_barrier);
      touches +=
          touches_anything && station_m > pass.call_m && station_m < pass.rejoin_m + 200 ? 1 : 0;
    }
  };
  const ContestReport report = test::run_contest(contest);
  CHECK(touches == 0);
  CHECK(std::ranges::count(report.standings, 1U, &Standing::stops) == 24);
  CHECK(report.drive_throughs == 0);
}

TEST_CASE("a driver who is called in drives through or stops, and then clears its request") {
  const test::Venue venue("circuit", "gt");
  const WorldSettings settings = at_circuit(1, 1, {.wear_rate = 1}).scene().settings;
  for (const bool stops : {false, true}) {
    CAPTURE(stops);
    test::Session session(venue, settings, test::longest_delay);
    Driver driver(venue.plan, session.park({.station_m = 1500}), 1);
    driver.call_in({.stop = stops, .tyres = Compound::hard});
    std::set<PitPhase> phases;
    for (Tick tick = 0; tick < Tick{90} * ticks_per_second; ++tick) {
      if (tick % ticks_per_decision == 0) {
        session.input(0) = driver.drive(session.world());
      }
      session.tick();
      phases.insert(session.world().state.conditions[0].pit_phase);
    }
    CHECK(phases.size() == (stops ? 4 : 2));
    CHECK(session.world().state.conditions[0].compound ==
          (stops ? Compound::hard : Compound::medium));
    CHECK(session.input(0).pit == PitRequest());
    CHECK_FALSE(session.car(0).is(CarFlag::off_track));
  }
}

TEST_CASE("a driver who takes over a car in the lane has it refuelled, and rejoins") {
  const test::Venue venue("circuit", "gt");
  test::Session session(venue, at_circuit(1, 1, {.fuel_rate = 5}).scene().settings);
  const PitLane& lane = *session.world().track().pit_lane();
  session.enter({.station_m = lane.wall_from_m + 5, .offset_m = lane.fast_lane_m}, 1, Skill::pro,
                {.fuel_kg = 2});
  session.run_for(50);
  CHECK(session.world().state.conditions[0].fuel_kg > 20);
  CHECK(session.entrants()[0].contact_ticks == 0);
  CHECK_FALSE(session.car(0).is(CarFlag::off_track));
}

TEST_CASE("nobody runs dry on a tank of three laps, in any kind of session, by laps or by time") {
  for (const SessionKind kind :
       {SessionKind::race, SessionKind::qualifying, SessionKind::practice}) {
    for (const bool is_timed : {false, true}) {
      INFO(name_of(kind), is_timed ? " by time" : " by laps");
      Contest contest = at_circuit(2, is_timed ? 0 : 7, {.fuel_rate = 20});
      contest.kind = kind;
      contest.duration_s = is_timed ? 500 : 0;
      const ContestReport report = test::run_contest(contest);
      check_tidy(report);
      for (const Standing& entry : report.standings) {
        CHECK(entry.stops >= 2);
        CHECK(entry.stops <= 3);
      }
    }
  }
}

TEST_CASE("drivers start a short race light, and without a lane they start full") {
  const auto starting_fuel_kg = [](bool has_lane) {
    Contest contest = at_circuit(1, 1, {.fuel_rate = 1, .pit_lane = has_lane});
    float fuel_kg = 0;
    contest.meddle = [&](const World& world) {
      if (world.state.tick == world.scene.settings.start_tick) {
        fuel_kg = world.state.conditions[0].fuel_kg;
      }
    };
    check_tidy(test::run_contest(contest));
    return fuel_kg / contest.scene().settings.endurance->tanks_kg[0];
  };
  CHECK(starting_fuel_kg(true) < 0.1F);
  CHECK(starting_fuel_kg(false) == 1);
}

TEST_CASE("a driver who has lost a wing stops for a new one") {
  Contest contest = at_circuit(1, 6, {.pit_lane = true});
  contest.cars = {test::car_named("formula")};
  bool is_whole = false;
  contest.meddle = [&](World& world) {
    CarState& car = world.state.cars[0];
    if (world.state.tick == world.scene.settings.start_tick) {
      car.damage.lost_parts = 1U << static_cast<unsigned>(Part::front_wing);
      car.damaged = 1;
    }
    is_whole = car.damaged == 0;
  };
  CHECK(test::run_contest(contest).standings.front().stops == 1);
  CHECK(is_whole);
}

TEST_CASE("a driver serves a drive-through, and makes its mandatory stop as well") {
  Contest contest = at_circuit(1, 4, {.stops = 1});
  contest.watch = [](const World& world, const Race&, const Frame&, std::vector<Event>& events) {
    if (world.state.tick == Tick{10} * ticks_per_second) {
      events.push_back({.kind = EventKind::drive_through});
    }
  };
  const ContestReport report = test::run_contest(contest);
  check_tidy(report);
  CHECK(report.standings.front().drive_throughs_served == 1);
  CHECK(report.standings.front().stops == 1);
}

}  // namespace
}  // namespace chicane
