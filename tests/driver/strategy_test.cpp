#include "shared/bots/driver/strategy.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/physics/endurance/tyre_wear.hpp"

namespace chicane {
namespace {

constexpr Endurance endurance{.fuel_rate = 1, .wear_rate = 1, .compounds = usual_compounds};

constexpr Costs usual_costs{.lap_s = 90,
                            .lap_s_per_kg = 0.03F,
                            .lap_fuel_kg = 2,
                            .lap_wear = 0.01F,
                            .tank_kg = 100,
                            .stop_s = 22,
                            .next_stop_s = 22};

struct Stop {
  std::size_t lap;
  Compound compound;
};

/// Takes the advice before every lap, from a full tank and new mediums. The car never runs dry.
std::vector<Stop> stops_made(Outlook outlook, const Costs& costs) {
  std::vector<Stop> stops;
  Arrival car{.compound = Compound::medium, .fuel_kg = costs.tank_kg};
  for (std::size_t lap = 0; !outlook.legs.empty(); ++lap) {
    if (const Strategy best = choose_strategy(endurance, outlook, costs, car); best.stops_next) {
      stops.push_back({lap, best.compound});
      car = {.compound = best.compound, .fuel_kg = std::max(car.fuel_kg, best.fuel_kg)};
      outlook.stops_owed -= std::min(outlook.stops_owed, 1U);
    }
    car.fuel_kg -= costs.lap_fuel_kg;
    car.wear += costs.lap_wear * wear_pace(endurance, car.compound, outlook.legs.front().wetness);
    CHECK(car.fuel_kg > 0);
    outlook.legs.erase(outlook.legs.begin());
    outlook.sure_legs -= std::min(outlook.sure_legs, 1U);
  }
  return stops;
}

Outlook dry_laps(std::size_t laps) {
  return {.legs = std::vector<RaceLeg>(laps)};
}

TEST_CASE("a strategy has as many stops as the tank needs, and no more") {
  Costs costs = usual_costs;
  costs.tank_kg = 21;  // Ten laps.
  CHECK(stops_made(dry_laps(10), costs).empty());
  CHECK(stops_made(dry_laps(11), costs).size() == 1);
  CHECK(stops_made(dry_laps(30), costs).size() == 2);
  CHECK(stops_made(dry_laps(31), costs).size() == 3);
}

TEST_CASE("mandatory stops are made while the race is sure to be on") {
  Outlook outlook = dry_laps(12);
  outlook.stops_owed = 3;
  outlook.sure_legs = 4;
  const std::vector<Stop> stops = stops_made(outlook, usual_costs);
  REQUIRE(stops.size() == 3);
  CHECK(stops.back().lap < 4);
}

TEST_CASE("wets go on for a long shower and come off after it, but not for one damp lap") {
  const auto stops_for = [](std::size_t wet_laps, float wetness) {
    Outlook outlook = dry_laps(25);
    std::fill_n(outlook.legs.begin() + 5, wet_laps, RaceLeg{.wetness = wetness});
    return stops_made(outlook, usual_costs);
  };
  const std::vector<Stop> stops = stops_for(8, 0.9F);
  REQUIRE(stops.size() == 2);
  CHECK(stops[0].lap == 5);
  CHECK(stops[0].compound == Compound::wet);
  CHECK(stops[1].lap == 13);
  CHECK(stops[1].compound != Compound::wet);
  CHECK(stops_for(1, 0.6F).empty());
}

TEST_CASE("a short race starts on softs with little fuel, and an abrasive one on hards") {
  const auto start_of = [](std::size_t laps, float lap_wear) {
    Outlook outlook = dry_laps(laps);
    outlook.is_on_grid = true;
    Costs costs = usual_costs;
    costs.lap_wear = lap_wear;
    costs.can_stop = false;
    return choose_strategy(endurance, outlook, costs, {});
  };
  CHECK(start_of(5, 0.01F).compound == Compound::soft);
  CHECK(start_of(5, 0.01F).fuel_kg > 5 * usual_costs.lap_fuel_kg);
  CHECK(start_of(5, 0.01F).fuel_kg < 7 * usual_costs.lap_fuel_kg);
  CHECK(start_of(20, 0.06F).compound == Compound::hard);
}

TEST_CASE("damage is worth a stop only if enough laps are left") {
  const Arrival damaged{.compound = Compound::soft, .fuel_kg = 30, .damage_s = 4};
  CHECK(choose_strategy(endurance, dry_laps(12), usual_costs, damaged).stops_next);
  CHECK_FALSE(choose_strategy(endurance, dry_laps(3), usual_costs, damaged).stops_next);
}

TEST_CASE("a stop that is owed is made at once where the safety car makes it cheap") {
  Outlook outlook = dry_laps(12);
  outlook.stops_owed = 1;
  outlook.sure_legs = 12;
  const Arrival fresh{.compound = Compound::soft, .fuel_kg = 26};
  Costs costs = usual_costs;
  CHECK_FALSE(choose_strategy(endurance, outlook, costs, fresh).stops_next);
  costs.next_stop_s = 12;
  CHECK(choose_strategy(endurance, outlook, costs, fresh).stops_next);
}

}  // namespace
}  // namespace chicane
