// Stops, stints and the weather, from the logbook to the files.
#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "server/archive/checkpoint_file.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/results/assetto_corsa.hpp"
#include "shared/formats/results/results_text.hpp"
#include "shared/physics/endurance/pit_service.hpp"
#include "tests/flags/circuit.hpp"
#include "tests/support/must.hpp"
#include "tests/support/paths.hpp"

namespace chicane {
namespace {

using nlohmann::json;
using test::Circuit;

constexpr PitRequest full_service{.stop = true, .tyres = Compound::hard, .fuel_percent = 100};

/// Driver 0 stops after lap 2, and serves a drive-through after lap 3. Driver 1 stays out.
struct ShowerRace {
  ShowerRace() {
    circuit.frame.events.push_back({.kind = EventKind::ballast, .ballast_kg = 30});
    circuit.run_to_lap(2);
    circuit.orders[0].pit = full_service;
    circuit.run_until([&] { return circuit.phase() == PitPhase::in_box; });
    fuel_left_kg = circuit.world().state.conditions[0].fuel_kg;
    standing_us = time_at(service_ticks(circuit.world(), circuit.car(), full_service));
    circuit.pass_lane(full_service);
    circuit.order(EventKind::drive_through);
    circuit.run_to_lap(3);
    circuit.pass_lane();
    circuit.order(EventKind::safety_car_out);
    circuit.run_for(10);
    circuit.order(EventKind::safety_car_in);
    circuit.finish();
    results = circuit.results();
    text = json::parse(results_json(results));
  }

  static constexpr Forecast shower{{{{20, 0}, {30, 0.5F}, {40, 0}}}, 3};
  Circuit circuit{{.options = {.fuel_rate = 5, .wear_rate = 1, .forecast = shower},
                   .race = {.laps = 5},
                   .cars = 2}};
  float fuel_left_kg = 0;
  Microseconds standing_us = 0;
  Results results;
  json text;
};

const ShowerRace& shower_race() {
  static const ShowerRace race;
  return race;
}

/// The named columns of each row.
json columns(const json& table, std::initializer_list<const char*> names) {
  json rows = json::array();
  for (const json& row : table) {
    json& cells = rows.emplace_back(json::array());
    for (const char* name : names) {
      cells.push_back(row.at(name));
    }
  }
  return rows;
}

TEST_CASE("the results have each stop, with its times and its work") {
  const ShowerRace& race = shower_race();
  const json& stops = race.text["stops"];
  REQUIRE(columns(stops, {"position", "name", "lap", "kind", "tyres", "repaired"}) ==
          R"([[2, "Driver 0", 2, "stop", "hard", false],
              [2, "Driver 0", 3, "drive_through", null, false]])"_json);
  const PitLane& lane = race.circuit.lane();
  const double at_limit_s = (lane.wall_to_m - lane.wall_from_m) / lane.limit_mps;
  CHECK(stops[1]["lane_s"].get<double>() == doctest::Approx(at_limit_s).epsilon(0.03));
  CHECK(stops[1]["standing_s"] == 0);
  CHECK(stops[0]["standing_s"] == to_seconds(race.standing_us));
  CHECK(stops[0]["lane_s"] > at_limit_s + to_seconds(race.standing_us));
  const float tank_kg = race.circuit.world().endurance()->tanks_kg[0];
  CHECK(stops[0]["fuel_kg"].get<double>() ==
        doctest::Approx(tank_kg - race.fuel_left_kg).epsilon(0.01));
  CHECK(results_csv(race.results, ResultsTable::stops)
            .starts_with("position,name,lap,time_s,station_m,offset_m,kind,lane_s,standing_s,"
                         "fuel_kg,tyres,repaired,version\n2,Driver 0,2,"));
}

TEST_CASE("a driver's stints add up to their laps, and give Assetto Corsa its tyres and ballast") {
  const ShowerRace& race = shower_race();
  CHECK(columns(race.text["stints"], {"name", "first_lap", "laps", "compound", "ballast_kg"}) ==
        R"([["Driver 0", 1, 2, "medium", 30], ["Driver 1", 1, 5, "medium", 0],
            ["Driver 0", 3, 3, "hard", 30]])"_json);
  const json exported = json::parse(assetto_corsa_json(race.results, {}));
  std::string tyres;
  for (const json& lap : exported["Laps"]) {
    tyres += lap["DriverName"] == "Driver 0" ? lap["Tyre"].get<std::string>() : "";
  }
  CHECK(tyres == "MMHHH");
  CHECK(columns(exported["Cars"], {"BallastKG"}) == R"([[30], [0]])"_json);
}

TEST_CASE("the results have each change of the weather, and each safety car") {
  const json& text = shower_race().text;
  // The rain passes 0.3 at 26 s and at 34 s, and is looked at once a second.
  CHECK(columns(text["weather"], {"time_s", "weather"}) ==
        R"([[0, "dry"], [21, "light_rain"], [26, "rain"], [35, "light_rain"], [40, "dry"]])"_json);
  CHECK(columns(text["safety_cars"], {"name", "lap", "called_by"}) ==
        R"([[null, 4, "race_control"]])"_json);
  CHECK(columns(text["penalties"], {"cause", "penalty_s"}) ==
        R"([["steward_drive_through", 0]])"_json);
}

TEST_CASE("stored results read back whole, and their stops follow a driver whose place changes") {
  const Results& facts = shower_race().results;
  const Results stored = test::must(parse_results(bytes_of(results_json(facts)))).results;
  CHECK(results_json(stored) == results_json(facts));
  CHECK(assetto_corsa_json(stored, {}) == assetto_corsa_json(facts, {}));
  const Decision decision{.kind = DecisionKind::disqualification,
                          .key = format_hex(facts.classification[0].driver.key)};
  const json text = json::parse(results_json(amended(stored, {decision})));
  CHECK(columns(text["stops"], {"position", "name"}) ==
        R"([[1, "Driver 0"], [1, "Driver 0"]])"_json);
  CHECK(columns(text["stints"], {"position"}) == R"([[1], [2], [1]])"_json);
}

TEST_CASE("a checkpoint in the middle of a stop and a safety car loses nothing of either") {
  Circuit circuit({.options = {.fuel_rate = 5, .wear_rate = 1}, .race = {.laps = 2}});
  circuit.run_to_lap(1);
  circuit.order(EventKind::safety_car_out);
  circuit.orders[0].pit = full_service;
  circuit.run_until([&] { return circuit.phase() == PitPhase::in_box; });
  circuit.run_for(1);

  const test::ScratchFolder folder;
  SessionCheckpoint written{circuit.scorer};
  test::must(write_checkpoint(folder / "checkpoint", written));
  Circuit resumed = circuit;
  resumed.scorer = test::must(read_checkpoint(folder / "checkpoint", circuit.world().scene)).scorer;
  for (Circuit* each : {&circuit, &resumed}) {
    each->pass_lane(full_service);
    each->order(EventKind::safety_car_in);
    each->finish();
  }
  CHECK(resumed.results().log.stops.size() == 1);
  CHECK(results_json(resumed.results()) == results_json(circuit.results()));
}

}  // namespace
}  // namespace chicane
