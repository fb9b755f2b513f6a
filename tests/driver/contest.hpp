// A race of built-in drivers, with the rules and the marshal that a server has.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "shared/bots/driver/driver.hpp"
#include "shared/race/endurance_options.hpp"
#include "shared/race/race.hpp"

namespace chicane::test {

struct Contest {
  std::shared_ptr<const Track> track;
  /// Both are dealt out along the grid in turn.
  std::vector<std::shared_ptr<const CarModel>> cars;
  std::vector<Skill> skills{Skill::pro};
  std::uint32_t seats = 24;
  std::uint32_t laps = 5;
  std::uint32_t duration_s = 0;
  SessionKind kind = SessionKind::race;
  EnduranceOptions endurance;
  std::uint64_t seed = 0;
  Tick delay_ticks = 0;
  /// Called after every step.
  std::function<void(World&)> meddle;
  /// Called after every step too, with the frame that was stepped. It may add events to the next.
  std::function<void(const World&, const Race&, const Frame&, std::vector<Event>&)> watch;

  Scene scene() const;
  RaceSettings settings() const { return {kind, laps, Tick{duration_s} * ticks_per_second}; }
};

struct ContestReport {
  std::vector<Standing> standings;
  std::uint32_t finishers = 0;
  /// After the first lap, of a car on the road and under way. Lapping does not count.
  std::uint32_t passes = 0;
  std::uint32_t touches = 0;      // Of a car or a barrier, counted for each car, once a second.
  std::uint32_t excursions = 0;   // With all four wheels off, counted the same way.
  std::uint32_t broken_cars = 0;  // That lost a part.
  std::uint32_t resets = 0;
  std::uint32_t dry_cars = 0;        // That ran out of fuel.
  std::uint32_t drive_throughs = 0;  // That were ordered.
  /// For each seat, the first letter of the compound of each stint, as in "mws".
  std::vector<std::string> stints;
};

/// Adds the joins to the frame, and gives each seat's driver.
std::vector<Driver> fill_grid(const Contest& contest, Frame& frame);

/// With full damage.
ContestReport run_contest(const Contest& contest);

}  // namespace chicane::test
