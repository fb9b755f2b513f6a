// The flags, the safety car, and the marshal's part in an endurance race.
#include "shared/race/flags.hpp"

#include <doctest/doctest.h>

#include "tests/flags/circuit.hpp"

namespace chicane {
namespace {

using test::Circuit;

Flag flag_of(const Circuit& circuit, std::uint32_t seat) {
  return flag_for(circuit.world(), circuit.race(), seat);
}

/// How far the second car is ahead of the first.
float gap_m(const Circuit& circuit, std::uint32_t from, std::uint32_t to) {
  return station_gap_m(circuit.world().track(), circuit.car(from).place.station_m,
                       circuit.car(to).place.station_m);
}

void strand(Circuit& circuit, std::uint32_t seat) {
  circuit.orders[seat].speed_mps = 0;
  circuit.run_until([&] { return is_hazard(circuit.world(), circuit.car(seat)); });
}

TEST_CASE("a grid is no hazard, and a stopped car has 250 m of yellow before it and 20 m after") {
  Circuit circuit({.race = {.kind = SessionKind::practice, .laps = 8}, .cars = 2});
  for (int tick = 0; tick < 10 * static_cast<int>(ticks_per_second); ++tick) {
    circuit.tick();
    REQUIRE(flag_of(circuit, 1) == Flag::none);
  }
  // Just after the line, so that the stretch spans it.
  circuit.run_until([&] { return circuit.standing().laps == 1; });
  strand(circuit, 0);
  circuit.run_for(10);
  circuit.run_until([&] { return flag_of(circuit, 1) == Flag::yellow; });
  CHECK(gap_m(circuit, 1, 0) == doctest::Approx(250).epsilon(0.002));
  CHECK(circuit.car(1).place.station_m > circuit.car(0).place.station_m);
  CHECK(flag_of(circuit, 0) == Flag::none);
  circuit.run_until([&] { return flag_of(circuit, 1) == Flag::none; });
  CHECK(gap_m(circuit, 0, 1) == doctest::Approx(20).epsilon(0.02));
  CHECK(circuit.results().log.safety_cars.empty());
}

TEST_CASE("a blue flag is for a car that is being lapped, and not for one that is being passed") {
  Circuit circuit({.cars = 2});
  circuit.orders[0].speed_mps = 12;
  circuit.run_until([&] { return flag_of(circuit, 0) != Flag::none; });
  CHECK(flag_of(circuit, 0) == Flag::blue);
  CHECK(flag_of(circuit, 1) == Flag::none);
  CHECK(circuit.standing(1).distance_m - circuit.standing(0).distance_m > 1000);
  CHECK(gap_m(circuit, 1, 0) ==
        doctest::Approx(1.5 * length(circuit.car(1).body.velocity_mps)).epsilon(0.01));
  circuit.run_until([&] { return flag_of(circuit, 0) == Flag::none; });
  CHECK(std::abs(gap_m(circuit, 1, 0)) < 1);
}

TEST_CASE("a session without flags shows none, and has no safety car") {
  Circuit circuit({.options = {.pit_lane = true, .flags = false}, .cars = 2});
  circuit.orders[0].speed_mps = 0;
  while (circuit.standing(1).laps < 2) {
    circuit.run_for(0.5);
    REQUIRE(flag_of(circuit, 0) == Flag::none);
    REQUIRE(flag_of(circuit, 1) == Flag::none);
  }
}

TEST_CASE("the marshal calls the safety car for a car that has stood on the road for 8 s") {
  Circuit circuit({.cars = 2});
  circuit.run_to_lap(1);
  strand(circuit, 0);
  circuit.run_for(7.9);
  CHECK(circuit.race().safety_car() == SafetyCar::off);
  circuit.run_for(0.2);
  CHECK(circuit.race().safety_car() == SafetyCar::marshal);
  CHECK(flag_of(circuit, 1) == Flag::safety_car);
  double lasts_s = 0;
  SUBCASE("and ends it when the car drives on, after 5 s of warning and 10 s at the limit") {
    circuit.orders[0].speed_mps = 35;
    lasts_s = 15;
  }
  SUBCASE("and ends it for good when the car has stood for 45 s") {
    lasts_s = 37;
  }
  SUBCASE("and does not call it again when race control has ended it") {
    circuit.order(EventKind::safety_car_in);
    lasts_s = 0.1;
  }
  SUBCASE("and cannot end it once race control has called it too") {
    circuit.order(EventKind::safety_car_out);
    circuit.orders[0].speed_mps = 35;
    circuit.run_for(60);
    circuit.order(EventKind::safety_car_in);
    lasts_s = 60.1;
  }
  circuit.run_for(70);
  CHECK(circuit.race().safety_car() == SafetyCar::off);
  CHECK(circuit.world().state.safety_car_tick == 0);
  const Results results = circuit.results();
  REQUIRE(results.log.safety_cars.size() == 1);
  const LoggedSafetyCar& period = results.log.safety_cars[0];
  CHECK(std::abs(to_seconds(period.duration_us) - lasts_s) < 0.05);
  REQUIRE(period.entry);
  CHECK(results.classification[*period.entry].driver.name == "Driver 0");
  CHECK(results.log.penalties.empty());
}

TEST_CASE("a car that joins has its own 8 s, however long its seat's last car stood") {
  Circuit circuit({.cars = 2});
  circuit.run_to_lap(1);
  strand(circuit, 0);
  circuit.run_for(7);
  circuit.order(EventKind::leave);
  circuit.order(EventKind::join);
  circuit.run_for(7.9);
  CHECK(circuit.results().log.safety_cars.empty());
  circuit.run_for(0.2);
  CHECK(circuit.race().safety_car() == SafetyCar::marshal);
}

TEST_CASE("no safety car comes for a car that is far from the road, in the pits, or alone") {
  Circuit circuit({.cars = 2});
  circuit.run_to_lap(1);
  SUBCASE("far from the road") {
    circuit.orders[0] = {.speed_mps = 10, .offset_m = 10.3F};
    circuit.run_until([&] { return circuit.car().place.offset_m > 10; });
  }
  SUBCASE("in the pits") {
    circuit.orders[0].pit = PitRequest();
    circuit.run_until([&] { return circuit.phase() == PitPhase::in_lane; });
  }
  SUBCASE("alone") {
    circuit.order(EventKind::leave, 1);
  }
  circuit.orders[0].speed_mps = 0;
  circuit.run_for(30);
  CHECK(length(circuit.car().body.velocity_mps) < 0.1F);
  CHECK(circuit.results().log.safety_cars.empty());
}

TEST_CASE("the field has time to finish under the safety car") {
  Circuit circuit({.race = {.laps = 1}, .cars = 2});
  circuit.orders[1].speed_mps = 5;
  circuit.run_until([&] { return circuit.race().phase() == RacePhase::chequered_flag; });
  Circuit green = circuit;
  CHECK(green.finish(1).status == RaceStatus::timed_out);
  circuit.order(EventKind::safety_car_out);
  CHECK(circuit.finish(1).status == RaceStatus::finished);
}

TEST_CASE("the marshal retires a car that has run dry, even if its driver asks for resets") {
  Circuit circuit({.options = {.fuel_rate = 1}, .cars = 2});
  circuit.run_to_lap(1);
  circuit.tamper([](WorldState& state) { state.conditions[0].fuel_kg = 0.001F; });
  circuit.run_until([&] { return circuit.world().state.conditions[0].out_of_fuel != 0; });
  circuit.orders[0].resets = true;
  strand(circuit, 0);
  circuit.run_for(9.9);
  CHECK(circuit.standing().status == RaceStatus::racing);
  circuit.run_for(1);
  CHECK(circuit.standing().status == RaceStatus::retired);
  REQUIRE(circuit.results().log.incidents.size() == 1);
  CHECK(circuit.results().log.incidents[0].kind == IncidentKind::retirement);
}

TEST_CASE("the marshal neither resets nor retires a dry car in its box") {
  Circuit circuit({.options = {.fuel_rate = 1}});
  circuit.run_to_lap(1);
  circuit.orders[0].pit = {.stop = true, .fuel_percent = 100};
  circuit.run_until([&] { return circuit.phase() == PitPhase::in_box; });
  circuit.tamper([](WorldState& state) {
    state.conditions[0].fuel_kg = 0;
    state.conditions[0].out_of_fuel = 1;
    state.conditions[0].service_ticks = 60 * ticks_per_second;
  });
  circuit.orders[0].resets = true;
  circuit.run_for(59);
  circuit.orders[0].resets = false;
  circuit.run_for(10);
  CHECK(circuit.standing().status == RaceStatus::racing);
  CHECK(circuit.standing().stops == 1);
  CHECK(circuit.results().log.incidents.empty());
}

}  // namespace
}  // namespace chicane
