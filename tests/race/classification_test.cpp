#include "shared/race/classification.hpp"

#include <doctest/doctest.h>

#include "shared/cli/lap_text.hpp"

namespace chicane {
namespace {

constexpr Microseconds second_us = 1'000'000;

struct RaceOutcome {
  std::uint32_t laps = 0;
  Microseconds driven_s = 0;
  Microseconds penalty_s = 0;
  RaceStatus status = RaceStatus::finished;
  double distance_m = 0;
};

std::vector<ClassifiedDriver> classified(const std::vector<RaceOutcome>& outcomes) {
  std::vector<Standing> entries;
  entries.reserve(outcomes.size());
  for (const RaceOutcome& car : outcomes) {
    entries.push_back({.entry = static_cast<std::uint32_t>(entries.size()),
                       .status = car.status,
                       .laps = car.laps,
                       .distance_m = 1000.0 * car.laps + car.distance_m,
                       .total_us = (car.driven_s + car.penalty_s) * second_us,
                       .penalty_us = car.penalty_s * second_us});
  }
  return classify(SessionKind::race, entries);
}

std::vector<std::uint32_t> order_of(const std::vector<RaceOutcome>& outcomes) {
  std::vector<std::uint32_t> order;
  for (const ClassifiedDriver& driver : classified(outcomes)) {
    order.push_back(driver.standing.entry);
  }
  return order;
}

using Order = std::vector<std::uint32_t>;

TEST_CASE("a penalty costs a lap for each mean lap in it, and the rest counts as time") {
  // Ten laps of 60 s, against a car that ended nine after 620 s.
  CHECK(order_of({{10, 600, 59}, {9, 620}}) == Order{0, 1});
  CHECK(order_of({{10, 600, 60 + 19}, {9, 620}}) == Order{0, 1});
  CHECK(order_of({{10, 600, 60 + 21}, {9, 620}}) == Order{1, 0});
  CHECK(order_of({{10, 600, 120}, {9, 620}}) == Order{1, 0});
  CHECK(order_of({{3, 50, 3600}, {2, 33, 600}, {2, 74}}) == Order{2, 1, 0});

  const std::vector<ClassifiedDriver> order =
      classified({{10, 600, 60 + 21}, {9, 620}, {9, 630, 70}});
  const auto gap_of = [&](std::size_t place) {
    return gap_to_winner(SessionKind::race, order[place].standing, order[0].standing);
  };
  CHECK(gap_of(1).time_us == second_us);
  CHECK(gap_of(2).laps == 1);
  CHECK(!gap_of(2).time_us);
}

TEST_CASE("a table says what a driver is classified with, if a penalty costs it laps") {
  const auto note = [](const RaceOutcome& car) {
    return lost_laps_note(3, classified({car}).front().standing);
  };
  CHECK(note({10, 900, 200}) ==
        "P3 loses 2 laps to its penalty, and is classified with 8 in 15:20.000.\n");
  CHECK(note({10, 900, 89}).empty());
  CHECK(note({10, 900, 200, RaceStatus::racing}).empty());
}

TEST_CASE("a part of a lap counts only among cars that ended none") {
  constexpr RaceStatus retired = RaceStatus::retired;
  CHECK(order_of({{2, 633, 0, retired, 900}, {2, 74}}) == Order{1, 0});
  CHECK(order_of({{0, 0, 0, retired, 100}, {0, 0, 0, retired, 200}, {1, 60, 60}}) ==
        Order{2, 1, 0});
}

}  // namespace
}  // namespace chicane
