// Driving with another grip or another mass than the plan was made for.
#include <cmath>

#include <doctest/doctest.h>

#include "shared/bots/driver/speed_profile.hpp"
#include "tests/driver/session.hpp"

namespace chicane {
namespace {

using test::flying_lap_s;
using test::longest_delay;
using test::Venue;

WorldSettings with_grip(float grip, std::uint32_t seats = 1) {
  return {.seats = seats, .revision = conditions_revision, .grip = grip};
}

TEST_CASE("two planned speeds give a corner's speed at any grip between them") {
  // With downforce, speed² = mu g / (curvature - mu lift / mass).
  const auto speed_mps = [](float mu) { return std::sqrt(mu * 9.81F / (0.01F - mu * 0.003F)); };
  const Waypoint corner{.limit_mps = speed_mps(1.5F), .slippery_limit_mps = speed_mps(0.75F)};
  for (const float grip : {0.5F, 0.6F, 0.8F, 1.0F}) {
    CHECK(corner.limit_mps * speed_share(corner, grip) == doctest::Approx(speed_mps(1.5F * grip)));
  }
  CHECK(corner.limit_mps * speed_share(corner, 0.2F) < speed_mps(0.3F));
}

TEST_CASE("every car laps cleanly with a quarter to twice the grip, and with any ballast") {
  for (const std::string& car : builtin_car_names()) {
    const Venue pros("circuit", car);
    const double pros_s = flying_lap_s(pros, longest_delay);
    const float own_kg = pros.car->spec().chassis.mass_kg;
    for (const Skill skill : {Skill::pro, Skill::ace}) {
      const Venue venue = skill == Skill::ace ? pros.for_aces() : pros;
      const auto lap_s = [&](float grip, float ballast_kg) {
        INFO(car, ", ", name_of(skill), ", grip ", grip, ", ballast ", ballast_kg);
        return flying_lap_s(venue, longest_delay, with_grip(grip), skill,
                            {.ballast_kg = ballast_kg});
      };
      const double usual_s = lap_s(1, 0);
      // Without downforce, a lap of corners would take 1 / √grip times as long. An ace slows to a
      // pro.
      for (const float grip : {0.25F, 0.5F, 0.8F}) {
        CHECK(lap_s(grip, 0) < 1.25 * pros_s / std::sqrt(grip));
      }
      CHECK(lap_s(max_grip, 0) < 1.01 * usual_s);
      CHECK(lap_s(1, own_kg) < 1.35 * usual_s);
      CHECK(lap_s(0.7F, own_kg / 4) < 1.4 * usual_s);
    }
  }
}

TEST_CASE("a field with half of the grip, and ballast in every other car, laps without a touch") {
  constexpr std::uint32_t cars = 8;
  const Venue venue("circuit", "gt");
  test::Session session(venue, with_grip(0.5F, cars), longest_delay);
  for (std::uint32_t slot = 0; slot < cars; ++slot) {
    session.enter(grid_placement(*venue.track, slot), slot, Skill::pro,
                  {.ballast_kg = slot % 2 == 0 ? 0.0F : 300.0F});
  }
  CHECK(session.run_laps(1, 150));
  for (const test::Session::Entrant& entrant : session.entrants()) {
    CHECK(entrant.contact_ticks == 0);
    CHECK(entrant.off_track_ticks == 0);
  }
}

}  // namespace
}  // namespace chicane
