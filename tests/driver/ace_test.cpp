// An ace's pace, against a pro's.
#include <filesystem>

#include <doctest/doctest.h>

#include "shared/base/format.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/driver/contest.hpp"
#include "tests/driver/session.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/real_data.hpp"

namespace chicane {
namespace {

using test::flying_lap_s;
using test::longest_delay;
using test::Venue;

/// An ace's clean lap, as a share of a pro's.
double aces_share(const Venue& venue, Tick delay_ticks, const WorldSettings& settings = {}) {
  return flying_lap_s(venue.for_aces(), delay_ticks, settings, Skill::ace) /
         flying_lap_s(venue, delay_ticks, settings);
}

TEST_CASE("an ace is 3% faster than a pro on every real circuit, and no slower on an oval" *
          test::needs_real_data()) {
  const auto folder = test::real_data("tracks");
  if (!folder) {
    return;
  }
  for (const auto& file : std::filesystem::directory_iterator(*folder)) {
    const std::string name = file.path().filename().string();
    CAPTURE(name);
    const bool is_oval = name.starts_with("IMS") || name.starts_with("LVMS");
    CHECK(aces_share(Venue(file.path().string(), "gt"), 0) <= (is_oval ? 1 : 0.97));
  }
}

TEST_CASE("an ace beats a pro in every built-in car, however late its inputs act") {
  for (const std::string& car : builtin_car_names()) {
    CAPTURE(car);
    const Venue venue(car == "rally" ? "gravel" : "circuit", car);
    CHECK(aces_share(venue, 0) < 0.97);
    CHECK(aces_share(venue, longest_delay) < 0.97);
  }
  CHECK(aces_share(Venue("oval", "gt"), 0) <= 1);
}

TEST_CASE("where assists are banned, an ace still laps cleanly, at about a pro's pace") {
  for (const std::string& car : builtin_car_names()) {
    CAPTURE(car);
    CHECK(aces_share(Venue("circuit", car), longest_delay,
                     {.abs_allowed = false, .tcs_allowed = false}) < 1.01);
  }
}

TEST_CASE("an ace sets valid laps in cars that its model flatters" * test::needs_real_data()) {
  const std::string av21 = test::source_file("shared/tools/lab/av21.toml").string();
  const std::vector<std::pair<std::string, std::string>> trials{
      {"rally", "Suzuka.csv"},
      {"rally", "Norisring.csv"},
      {av21, "mc-1929.geojson"},
      {"hyper", "LVMS_2d_centerline_banking.csv"}};
  for (const auto& trial : trials) {
    if (const auto path = test::real_data("tracks/" + trial.second)) {
      INFO(trial.first, " at ", trial.second);
      const Venue venue = Venue(path->string(), trial.first).for_aces();
      CHECK(flying_lap_s(venue, longest_delay, {}, Skill::ace) <
            1.02 * flying_lap_s(venue, 0, {}, Skill::ace));
    }
  }
}

TEST_CASE("at least 22 of 24 aces finish Monza" * test::needs_real_data()) {
  if (const auto path = test::real_data("tracks/Monza.csv")) {
    const test::ContestReport report =
        test::run_contest({.track = test::track_named(path->string()),
                           .cars = {test::car_named("gt")},
                           .skills = {Skill::ace},
                           .laps = 2,
                           .delay_ticks = longest_delay});
    CHECK(report.finishers >= 22);
    CHECK(report.broken_cars == 0);
  }
}

TEST_CASE("a race of aces, with their practice, has the same bits on every machine") {
  // Any change to the driver, the circuit or a car calls for a new hash. A new machine never does.
  std::uint64_t hash = 0;
  test::run_contest({.track = test::track_named("circuit"),
                     .cars = test::every_builtin_car(),
                     .skills = {Skill::ace},
                     .seats = 5,
                     .laps = 1,
                     .meddle = [&](World& world) { hash = state_hash(world.state, hash); }});
  CHECK(format_hash(hash) == "8560c110c26141ff");
}

}  // namespace
}  // namespace chicane
