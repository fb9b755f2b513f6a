// Mandatory stops, speeding and drive-throughs.
#include <doctest/doctest.h>

#include "shared/race/classification.hpp"
#include "shared/race/pit_rules.hpp"
#include "tests/flags/circuit.hpp"
#include "tests/world/allocations.hpp"

namespace chicane {
namespace {

using test::Circuit;
using Causes = std::vector<PenaltyCause>;

constexpr PitRequest plain_stop{.stop = true};

TEST_CASE("a pass through the lane loses time, is no shortcut, and spoils two laps that count") {
  Circuit stays({.race = {.laps = 4}});
  Circuit passes({.race = {.laps = 4}});
  passes.run_to_lap(2);
  passes.pass_lane();
  const Standing passed = passes.finish();
  CHECK(passed.laps == 4);
  CHECK(passed.stops == 0);
  CHECK(passes.causes().empty());
  const Microseconds loss_us = passed.total_us - stays.finish().total_us;
  CHECK(loss_us > 1'000'000);
  CHECK(loss_us < drive_through_us(passes.world().track()));
  std::vector<bool> valid;
  for (const EntryLap& ended : passes.results().log.laps) {
    valid.push_back(ended.lap.valid);
  }
  CHECK(valid == std::vector{true, false, false, true});
  CHECK(passes.results().log.stops.empty());
}

TEST_CASE("each missed stop costs a lap and more, which is worse than making it") {
  const auto race_with = [](std::uint32_t stops) {
    Circuit circuit({.options = {.stops = 2}, .race = {.laps = 4}});
    for (std::uint32_t made = 0; made < stops; ++made) {
      circuit.run_to_lap(made + 1);
      CHECK(circuit.standing().stops_owed == 2 - made);
      circuit.pass_lane(plain_stop);
    }
    const Standing car = circuit.finish();
    CHECK(car.stops == stops);
    CHECK(circuit.causes() == Causes(stops < 2 ? 1 : 0, PenaltyCause::missed_stop));
    return car;
  };
  const std::array cars{race_with(0), race_with(1), race_with(2)};
  CHECK(gap_to_winner(SessionKind::race, cars[1], cars[2]).laps == 1);
  CHECK(gap_to_winner(SessionKind::race, cars[0], cars[2]).laps >= 2);
  CHECK(cars[1].total_us - cars[2].total_us > cars[2].total_us / 4);
}

TEST_CASE("running dry after a stop does not make two stops of one pass") {
  Circuit circuit({.options = {.fuel_rate = 1, .stops = 2}});
  circuit.run_to_lap(1);
  circuit.orders[0].pit = plain_stop;
  circuit.run_until([&] { return circuit.phase() == PitPhase::served; });
  circuit.tamper([](WorldState& state) {
    state.conditions[0].fuel_kg = 0;
    state.conditions[0].out_of_fuel = 1;
  });
  circuit.pass_lane();
  CHECK(circuit.standing().stops == 1);
  CHECK(circuit.standing().stops_owed == 1);
  CHECK(circuit.causes().empty());
  const Results results = circuit.results();
  REQUIRE(results.log.stops.size() == 2);
  CHECK(results.log.stops[1].fuel_kg > 50);
}

TEST_CASE("a car that retires, or that is in a practice, owes no stop") {
  Circuit race({.options = {.stops = 1}});
  race.run_to_lap(2);
  race.order(EventKind::leave);
  CHECK(race.causes().empty());
  Circuit practice({.options = {.stops = 1}, .race = {.kind = SessionKind::practice, .laps = 1}});
  CHECK(practice.standing().stops_owed == 0);
  CHECK(practice.finish().penalty_us == 0);
}

TEST_CASE("a car finishes in the lane, and a mandatory stop there is no cheaper than earlier") {
  const auto stop_on = [](std::uint32_t lap) {
    Circuit circuit({.options = {.stops = 1}, .race = {.laps = 2}});
    REQUIRE(circuit.lane().box_station_m(0) < 0);
    circuit.run_to_lap(lap);
    circuit.orders[0].pit = plain_stop;
    circuit.run_until([&] { return circuit.phase() == PitPhase::served; });
    circuit.orders[0].pit.reset();
    return circuit.finish();
  };
  const Standing late = stop_on(2);
  CHECK(late.status == RaceStatus::finished);
  CHECK(late.laps == 2);
  CHECK(late.stops == 1);
  CHECK(late.total_us >= stop_on(1).total_us);
}

TEST_CASE("a late brake for the lane is forgiven, and speeding earns one drive-through") {
  for (const auto& [over_kph, owed] : {std::pair(15.0F, 0U), std::pair(45.0F, 1U)}) {
    Circuit circuit;
    circuit.orders[0].over_pit_limit_kph = over_kph;
    circuit.run_to_lap(1);
    circuit.pass_lane();
    CHECK(circuit.standing().drive_throughs == owed);
    CHECK(circuit.causes() == Causes(owed, PenaltyCause::pit_speeding));
    CHECK(circuit.standing().penalty_us == 0);
  }
}

TEST_CASE("only a clean pass serves a drive-through") {
  Circuit circuit;
  circuit.run_to_lap(1);
  circuit.order(EventKind::drive_through);
  std::uint32_t owed = 1;
  SUBCASE("a stop does not") {
    circuit.pass_lane(plain_stop);
  }
  SUBCASE("nor a pass under the safety car") {
    circuit.order(EventKind::safety_car_out);
    circuit.pass_lane();
    circuit.order(EventKind::safety_car_in);
  }
  SUBCASE("nor speeding, which earns another") {
    circuit.orders[0].over_pit_limit_kph = 45;
    circuit.pass_lane();
    circuit.orders[0].over_pit_limit_kph = 0;
    owed = 2;
  }
  CHECK(circuit.standing().drive_throughs == owed);
  circuit.run_to_lap(2);
  circuit.pass_lane();
  CHECK(circuit.standing().drive_throughs == owed - 1);
  CHECK(circuit.standing().penalty_us == 0);
  CHECK(circuit.results().log.stops.back().kind == StopKind::drive_through);
}

TEST_CASE("a drive-through is not served by a pass that began before it was ordered") {
  Circuit circuit;
  circuit.run_to_lap(1);
  circuit.orders[0].pit = PitRequest();
  circuit.run_until([&] { return circuit.phase() == PitPhase::in_lane; });
  circuit.order(EventKind::drive_through);
  circuit.pass_lane();
  CHECK(circuit.standing().drive_throughs == 1);
}

TEST_CASE("a drive-through turns into time after three laps, or at the finish") {
  Circuit circuit({.race = {.laps = 5}});
  const Microseconds time_us = drive_through_us(circuit.world().track());
  circuit.run_to_lap(1);
  circuit.order(EventKind::drive_through);
  circuit.order(EventKind::drive_through);
  circuit.run_to_lap(3);
  CHECK(circuit.standing().laps_to_serve == 1);
  CHECK(circuit.standing().penalty_us == 0);
  circuit.run_to_lap(4);
  CHECK(circuit.standing().drive_throughs == 1);
  CHECK(circuit.standing().penalty_us == time_us);
  CHECK(circuit.finish().penalty_us == 2 * time_us);
  CHECK(circuit.standing().drive_throughs == 0);
}

TEST_CASE("laps under the safety car do not use up the time to serve a drive-through") {
  Circuit circuit;
  circuit.run_to_lap(1);
  circuit.order(EventKind::drive_through);
  circuit.order(EventKind::safety_car_out);
  circuit.run_to_lap(3);
  CHECK(circuit.standing().laps_to_serve == drive_through_laps);
}

TEST_CASE("a car that does not slow for the safety car gets one drive-through, or else time") {
  for (const bool has_lane : {true, false}) {
    for (const bool heeds : {true, false}) {
      Circuit circuit({.options = {.pit_lane = has_lane, .flags = true}});
      circuit.orders[0] = {.speed_mps = 60, .heeds_safety_car = heeds};
      // So that the limit begins in the middle of the back straight.
      circuit.run_until([&] { return circuit.standing().distance_m > 500; });
      circuit.order(EventKind::safety_car_out);
      circuit.run_for(12);
      const Standing car = circuit.standing();
      CHECK(car.drive_throughs == (has_lane && !heeds ? 1 : 0));
      CHECK(car.penalty_us == (has_lane || heeds ? 0 : 20'000'000));
    }
  }
}

TEST_CASE("a race waits for a stop of any length, also after the chequered flag") {
  const auto stand_long = [](Circuit& circuit, std::uint32_t seat) {
    circuit.orders[seat].pit = plain_stop;
    circuit.run_until([&] { return circuit.phase(seat) == PitPhase::in_box; });
    circuit.tamper(
        [&](WorldState& state) { state.conditions[seat].service_ticks = 250 * ticks_per_second; });
    circuit.run_until([&] { return circuit.phase(seat) == PitPhase::served; });
    circuit.orders[seat].pit.reset();
  };
  Circuit alone({.race = {.laps = 2}});
  alone.run_to_lap(1);
  stand_long(alone, 0);
  CHECK(alone.finish().status == RaceStatus::finished);

  Circuit pair({.race = {.laps = 1}, .cars = 2});
  REQUIRE(pair.lane().box_station_m(0) < 0);
  pair.run_to_lap(1);
  stand_long(pair, 0);
  CHECK(pair.standing(1).status == RaceStatus::finished);
  CHECK(pair.finish().status == RaceStatus::finished);
}

TEST_CASE("rules that are saved and loaded at every tick come to the same end") {
  const auto race = [](bool reloads) {
    Circuit circuit({.options = {.stops = 2}, .race = {.laps = 4}});
    circuit.run_to_lap(1);
    circuit.reloads = reloads;
    circuit.orders[0].over_pit_limit_kph = 45;
    circuit.pass_lane(plain_stop);
    circuit.orders[0].over_pit_limit_kph = 0;
    circuit.order(EventKind::drive_through);
    circuit.run_to_lap(2);
    circuit.pass_lane();
    circuit.order(EventKind::safety_car_out);
    circuit.run_for(20);
    CHECK(circuit.race().safety_car() == SafetyCar::race_control);
    circuit.reloads = false;
    const Standing car = circuit.finish();
    CHECK(circuit.causes() ==
          Causes{PenaltyCause::pit_speeding, PenaltyCause::steward_drive_through,
                 PenaltyCause::unserved_drive_through, PenaltyCause::missed_stop});
    return car;
  };
  CHECK(race(true) == race(false));
}

TEST_CASE("the rules allocate nothing for the most orders that a frame can hold") {
  Circuit circuit;
  circuit.run_to_lap(1);
  circuit.frame.events.assign(max_events_per_frame, {.kind = EventKind::drive_through});
  const std::size_t before = test::allocations();
  circuit.heat.advance(circuit.frame);
  CHECK(test::allocations() == before);
  CHECK(circuit.standing().drive_throughs == max_drive_throughs_owed);
  CHECK(circuit.standing().penalty_us == (max_events_per_frame - max_drive_throughs_owed) *
                                             drive_through_us(circuit.world().track()));
}

}  // namespace
}  // namespace chicane
