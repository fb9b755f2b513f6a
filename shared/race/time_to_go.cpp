#include "shared/race/time_to_go.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace chicane {
namespace {

/// A car that has shown no pace yet is taken to have this one.
constexpr double usual_speed_mps = 35;
/// A standing start says little, so in a car's first lap the usual speed counts for this long too.
constexpr double usual_weight_s = 20;
/// The rules wait only about so many of the winner's laps for the others.
constexpr double longest_wait_laps = 2;

struct Runner {
  double distance_m = 0;
  double speed_mps = 0;
};

std::vector<Runner> runners_of(const Race& race, const World& world) {
  const double raced_s = std::max(
      to_seconds(time_at(world.state.tick) - time_at(world.scene.settings.start_tick)), 0.0);
  std::vector<Runner> runners;
  for (const Standing& entry : race.entries()) {
    if (entry.status != RaceStatus::racing) {
      continue;
    }
    const double driven_m = std::max(entry.distance_m, 0.0);
    const double speed_mps =
        entry.best_lap_us
            ? world.track().length_m() / to_seconds(*entry.best_lap_us)
            : (driven_m + usual_speed_mps * usual_weight_s) / (raced_s + usual_weight_s);
    runners.push_back({entry.distance_m, speed_mps});
  }
  return runners;
}

/// From `after_s` on, until the car next crosses the line.
double time_to_line_s(const Runner& runner, double after_s, double length_m) {
  // One that is on the line just then, as the winner is, has crossed it.
  constexpr double on_line_m = 0.01;
  const double there_m = runner.distance_m + runner.speed_mps * after_s;
  const double line_m = std::max(std::ceil((there_m - on_line_m) / length_m), 1.0) * length_m;
  return std::max(line_m - there_m, 0.0) / runner.speed_mps;
}

double time_to_flag_s(const Race& race, const World& world, std::span<const Runner> runners) {
  if (race.phase() >= RacePhase::chequered_flag) {
    return 0;
  }
  const double length_m = world.track().length_m();
  double flag_s = std::numeric_limits<double>::max();
  if (const std::optional<Microseconds> left_us = race.time_left(world.state.tick)) {
    flag_s = to_seconds(*left_us);
    if (race.settings().kind == SessionKind::race && !runners.empty()) {
      const Runner leader = std::ranges::max(runners, {}, &Runner::distance_m);
      flag_s += time_to_line_s(leader, flag_s, length_m);
    }
  }
  if (race.settings().laps > 0) {
    for (const auto& [distance_m, speed_mps] : runners) {
      flag_s = std::min(flag_s, (race.settings().laps * length_m - distance_m) / speed_mps);
    }
  }
  return flag_s == std::numeric_limits<double>::max() ? 0 : flag_s;
}

}  // namespace

Microseconds estimate_time_to_go(const Race& race, const World& world) {
  const double length_m = world.track().length_m();
  const std::vector<Runner> runners = runners_of(race, world);
  const double flag_s = time_to_flag_s(race, world, runners);
  double last_s = 0;
  double fastest_mps = 0;
  for (const Runner& runner : runners) {
    last_s = std::max(last_s, time_to_line_s(runner, flag_s, length_m));
    fastest_mps = std::max(fastest_mps, runner.speed_mps);
  }
  if (!runners.empty()) {
    last_s = std::min(last_s, longest_wait_laps * length_m / fastest_mps);
  }
  const Tick start_tick = world.scene.settings.start_tick;
  const Tick countdown_ticks = start_tick - std::min(start_tick, world.state.tick);
  return time_at(countdown_ticks) + std::llround((flag_s + last_s) * 1e6);
}

std::optional<double> estimate_distance_to_go_m(const Race& race, const World& world,
                                                std::uint32_t seat) {
  const std::vector<Standing> standings = race.standings(world);
  const auto entry = std::ranges::find_if(standings, [seat](const Standing& standing) {
    return standing.seat == seat && standing.status == RaceStatus::racing;
  });
  if (entry == standings.end()) {
    return std::nullopt;
  }
  const double length_m = world.track().length_m();
  const bool is_flagged = race.phase() >= RacePhase::chequered_flag;
  if (!is_flagged && (!race.time_left(world.state.tick) || !entry->best_lap_us)) {
    const std::uint32_t laps = race.settings().laps;
    return laps > 0 ? std::optional(laps * length_m - entry->distance_m) : std::nullopt;
  }
  const Runner own{entry->distance_m, entry->best_lap_us
                                          ? length_m / to_seconds(*entry->best_lap_us)
                                          : usual_speed_mps};
  const double flag_s = time_to_flag_s(race, world, runners_of(race, world));
  return own.speed_mps * (flag_s + time_to_line_s(own, flag_s, length_m));
}

}  // namespace chicane
