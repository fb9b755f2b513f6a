#include <fmt/format.h>

#include "shared/formats/league/grid.hpp"
#include "tests/league/paper_season.hpp"

namespace chicane::test {
namespace {

TEST_CASE("points go by place, with extra ones for pole and the fastest lap") {
  ChampionshipRules rules = cup_rules(2, {10, 6});
  rules.pole_points = 3;
  rules.fastest_lap_points = 1;
  PaperSeason cup(rules);
  cup.qualify(1, {"Cy", "Ann", "Bob"});
  CHECK(cup.drivers().empty());
  cup.race(1, {"Ann", "Bob", "Cy"});
  CHECK(cup.drivers() == "1 Ann 11, 2 Bob 6, 3 Cy 3");
  cup.race(2, {"Bob", "Cy"});
  CHECK(cup.drivers() == "1 Bob 17, 2 Ann 11, 3 Cy 9");
}

TEST_CASE(
    "a driver who completed no lap scores nothing, and one who retired later keeps the place") {
  PaperSeason cup(cup_rules(1, {10, 6, 4}));
  CountedSession race = finishing_order("race-1", {"Ann", "Bob", "Cy"});
  race.drivers[1].standing = {.status = RaceStatus::retired, .laps = 2, .total_us = 130'000'000};
  race.drivers[2].standing = {.status = RaceStatus::retired};
  cup.record(statement::Settle{{"cup", 1}, race});
  CHECK(cup.drivers() == "1 Ann 10, 2 Bob 6, 3 Cy 0");
}

TEST_CASE("a disqualification moves the others up, and its withdrawal moves them back") {
  ChampionshipRules rules = cup_rules(1, {10, 6, 4});
  rules.pole_points = 2;
  rules.fastest_lap_points = 1;
  PaperSeason cup(rules);
  cup.qualify(1, {"Ann", "Cy", "Bob"});
  cup.race(1, {"Ann", "Bob", "Cy"});
  const std::uint64_t decision = cup.disqualify("race-1", "Ann");
  CHECK(cup.drivers() == "1 Bob 11, 2 Cy 6, 3 Ann 0");
  cup.record(Decision{.kind = DecisionKind::withdrawal,
                      .session_id = "race-1",
                      .key = "Ann",
                      .withdraws = decision});
  CHECK(cup.drivers() == "1 Ann 13, 2 Bob 6, 3 Cy 4");
  cup.disqualify("qualifying-1", "Ann");
  CHECK(cup.drivers() == "1 Ann 11, 2 Bob 6, 3 Cy 6");
}

TEST_CASE(
    "a score is dropped only once a driver has more than count, and a missed round is the first to "
    "go") {
  ChampionshipRules rules = cup_rules(3, {10, 6, 4});
  rules.dropped_scores = 1;
  PaperSeason cup(rules);
  cup.race(1, {"Ann", "Bob", "Cy"});
  cup.race(2, {"Cy", "Bob"});
  CHECK(cup.drivers() == "1 Cy 14, 2 Bob 12, 3 Ann 10");
  SUBCASE("the last round is raced") {
    cup.race(3, {"Ann", "Cy", "Bob"});
    CHECK(cup.drivers() == "1 Ann 20, 2 Cy 16, 3 Bob 12");
  }
  SUBCASE("a disqualification cannot be dropped") {
    cup.race(3, {"Ann", "Cy", "Bob"});
    cup.disqualify("race-2", "Cy");
    CHECK(cup.drivers() == "1 Ann 20, 2 Bob 16, 3 Cy 6");
  }
  SUBCASE("a skipped round takes nobody's dropped score") {
    cup.record(statement::Settle{{"cup", 3}});
    CHECK(cup.drivers() == "1 Cy 10, 2 Ann 10, 3 Bob 6");
  }
}

TEST_CASE("a tie goes to the most wins, and then to the latest round") {
  PaperSeason cup(cup_rules(2, {3, 2, 1}));
  cup.race(1, {"Zed", "Bob", "Ann"});
  cup.race(2, {"Ann", "Bob", "Zed"});
  CHECK(cup.drivers() == "1 Ann 4, 2 Zed 4, 3 Bob 4");
  cup.race(1, {"Ann", "Bob", "Zed"});
  cup.race(2, {"Zed", "Bob", "Ann"});
  CHECK(cup.drivers() == "1 Zed 4, 2 Ann 4, 3 Bob 4");
}

TEST_CASE("each class has its own tables, and a driver who changes team leaves the points behind") {
  ChampionshipRules rules = cup_rules(2, {10, 6});
  rules.classes = {{"Pro"}, {"Am"}};
  PaperSeason cup(rules);
  cup.enter("Ann", "Am", "Red");
  cup.enter("Bob", "Pro", "Red");
  cup.enter("Cy", "Pro", "Blue");
  cup.enter("Di", "Am", "Red");
  cup.race(1, {"Ann", "Bob", "Guest", "Cy", "Di"});
  CHECK(cup.drivers() == "1 Bob 10, 2 Cy 6, 1 Ann 10, 2 Di 6, 1 Guest 10");
  cup.enter("Bob", "Pro", "Blue");
  cup.race(2, {"Bob", "Cy"});
  CHECK(cup.teams() == "1 Blue 22, 2 Red 10, 1 Red 16");
}

TEST_CASE("a season goes on from the first session that is not behind it") {
  PaperSeason cup(cup_rules(2, {1}));
  CHECK(cup.season().next_fixture() == Fixture{"cup", 1, SessionKind::qualifying});
  cup.qualify(1, {"Ann"});
  CHECK(cup.season().next_fixture() == Fixture{"cup", 1, SessionKind::race});
  cup.race(1, {"Ann"});
  cup.race(2, {"Ann"});
  CHECK_FALSE(cup.season().next_fixture());
}

TEST_CASE("a grid follows its rule, and whoever the rule leaves out follows by qualifying") {
  ChampionshipRules rules = cup_rules(2, {10, 6, 4, 2});
  rules.classes = {{"Pro"}, {"Am"}};
  PaperSeason cup(rules);
  for (const char* name : {"A", "B", "C", "New"}) {
    cup.enter(name, "Pro");
  }
  cup.enter("X", "Am");
  cup.enter("Y", "Am");
  cup.race(1, {"A", "X", "B", "C", "Y"});
  cup.qualify(2, {"New", "C", "Y", "B", "X", "A"});
  const auto grid = [&](GridRule rule, std::uint32_t places = max_seats) {
    rules.rounds[1].grid = rule;
    rules.rounds[1].reversed_places = places;
    cup.record(rules);
    return fmt::to_string(fmt::join(grid_of(cup.ledger, cup.season(), 2), " "));
  };
  CHECK(grid(GridRule::qualifying) == "New C Y B X A");
  CHECK(grid(GridRule::standings) == "A B C X Y New");
  CHECK(grid(GridRule::reversed_standings) == "C B A Y X New");
  CHECK(grid(GridRule::reversed_qualifying, 2) == "C New X B Y A");
  cup.disqualify("qualifying-2", "New");
  cup.record(statement::SetGrid{{"cup", 2}, {"X"}});
  CHECK(grid(GridRule::admin) == "X C Y B A");
}

}  // namespace
}  // namespace chicane::test
