#include <doctest/doctest.h>

#include "tests/driver/contest.hpp"
#include "tests/driver/session.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/real_data.hpp"

namespace chicane {
namespace {

using test::flying_lap_s;
using test::longest_delay;
using test::Session;
using test::stadium;
using test::Venue;

void check_race(const Venue& venue, std::uint32_t cars, Tick delay_ticks) {
  CAPTURE(cars);
  const double alone_s = flying_lap_s(venue, 0);
  Session session(venue, {.seats = cars, .start_tick = ticks_per_second}, delay_ticks);
  for (std::uint32_t slot = 0; slot < cars; ++slot) {
    session.enter(grid_placement(*venue.track, slot), slot);
  }
  // The last car starts far back, and queues through the first corners.
  CHECK(session.run_laps(2, static_cast<Tick>(2.1 * alone_s) + 20 + 2 * Tick{cars}));
  for (const Session::Entrant& entrant : session.entrants()) {
    CHECK(session.car(entrant.seat).damage.lost_parts == 0);
    CHECK(entrant.reset_ticks == 0);
  }
}

TEST_CASE("6 and 24 cars finish two laps of the circuit in one piece") {
  const Venue venue("circuit", "gt");
  check_race(venue, 6, 0);
  check_race(venue, 24, longest_delay);
}

TEST_CASE("6 and 24 cars finish two laps of Monza in one piece" * test::needs_real_data()) {
  if (const auto path = test::real_data("tracks/Monza.csv")) {
    const Venue venue(path->string(), "gt");
    check_race(venue, 6, longest_delay);
    check_race(venue, 24, 2);
  }
}

TEST_CASE("the whole field gets round after two cars spin at the front of it") {
  const Venue venue("circuit", "gt");
  constexpr std::uint32_t cars = 10;
  Session session(venue, {.seats = cars}, longest_delay);
  for (std::uint32_t slot = 0; slot < cars; ++slot) {
    session.enter(grid_placement(*venue.track, slot), slot);
  }
  session.run_for(9);
  session.car(1).body.spin_radps.z = -5;
  session.car(2).body.spin_radps.z = 4;
  CHECK(session.run_laps(1, 130));
}

TEST_CASE("cars keep to their side of the road off the grid") {
  const Venue venue = stadium(12);
  Session session(venue, {.seats = 8}, longest_delay);
  for (std::uint32_t slot = 0; slot < 8; ++slot) {
    Placement place = grid_placement(*venue.track, slot);
    place.station_m += 200;
    session.enter(place, slot);
  }
  for (int second = 0; second < 5; ++second) {
    session.run_for(1);
    for (std::uint32_t slot = 0; slot < 8; ++slot) {
      CHECK(session.car(slot).place.offset_m * grid_placement(*venue.track, slot).offset_m > 2);
    }
  }
  CHECK(length(session.car(7).body.velocity_mps) > 10);
}

TEST_CASE("a driver passes a slow car or a parked one without touching it") {
  const Venue venue = stadium(12);
  for (const float speed_mps : {0.0F, 20.0F}) {
    for (const float offset_m : {-4.0F, 0.0F, 3.0F}) {
      CAPTURE(speed_mps);
      CAPTURE(offset_m);
      Session session(venue, {.seats = 2}, longest_delay);
      session.enter({.station_m = 50, .offset_m = offset_m, .speed_mps = 30}, 1);
      session.park({.station_m = 250, .offset_m = offset_m, .speed_mps = speed_mps});
      session.run_for(16);
      CHECK(session.gap_m(1, 0) > 50);
      CHECK(session.entrants()[0].contact_ticks == 0);
      CHECK(session.entrants()[0].off_track_ticks == 0);
    }
  }
}

TEST_CASE("a driver that is stopped behind a parked car pulls out round it") {
  Session session(stadium(12), {.seats = 2}, longest_delay);
  session.enter({.station_m = 200}, 1);
  session.park({.station_m = 206});
  session.run_for(25);
  CHECK(session.gap_m(1, 0) > 50);
  CHECK(session.car(0).damaged == 0);
}

TEST_CASE("a driver stops short of a road that is blocked") {
  Session session(stadium(8), {.seats = 3}, longest_delay);
  session.enter({.station_m = 100, .speed_mps = 60}, 1);
  session.park({.station_m = 500, .offset_m = 2.4F, .heading_rad = 1.5F});
  session.park({.station_m = 500, .offset_m = -2.4F, .heading_rad = 1.5F});
  session.run_for(20);
  CHECK(session.entrants()[0].contact_ticks == 0);
  CHECK(session.gap_m(0, 1) < 30);
}

TEST_CASE("a driver follows closely where it cannot pass, and stops when the car ahead does") {
  const auto gap_for = [](Skill skill) {
    Session session(stadium(5, 2000), {.seats = 2}, longest_delay);
    session.enter({.station_m = 50, .speed_mps = 45}, 1, skill);
    session.park({.station_m = 120, .speed_mps = 45});
    session.input(1) = quantise_input(0.4F, 0, 0);
    session.run_for(20);
    const float gap_s = session.gap_m(0, 1) / length(session.car(0).body.velocity_mps);
    session.input(1) = quantise_input(0, 1, 0);
    session.run_for(6);
    CHECK(session.entrants()[0].contact_ticks == 0);
    return gap_s;
  };
  const float pro_s = gap_for(Skill::pro);
  CHECK(pro_s < 0.45F);
  CHECK(gap_for(Skill::novice) > pro_s + 0.2F);
}

TEST_CASE("a driver passes its own twin by the slipstream, which is all that it has in hand") {
  const Venue venue = stadium(12, 3000);
  const auto best_lead_m = [&](float behind_m) {
    Session session(venue, {.seats = 2}, longest_delay);
    session.enter({.station_m = 300 - behind_m, .speed_mps = 65}, 1);
    session.enter({.station_m = 300, .speed_mps = 65}, 1);
    float lead_m = -behind_m;
    for (int second = 0; second < 30; ++second) {
      session.run_for(1);
      lead_m = max(lead_m, session.gap_m(1, 0));
    }
    CHECK(session.entrants()[0].contact_ticks == 0);
    return lead_m;
  };
  CHECK(best_lead_m(30) > venue.car->spec().chassis.length_m);
  CHECK(best_lead_m(60) < -55);  // Out of the wake's reach.
}

TEST_CASE("pros who start behind amateurs get past them all without a touch") {
  using enum Skill;
  const test::ContestReport report = test::run_contest({.track = test::track_named("circuit"),
                                                        .cars = {test::car_named("gt")},
                                                        .skills = {amateur, amateur, pro, pro},
                                                        .seats = 4,
                                                        .laps = 3,
                                                        .delay_ticks = longest_delay});
  CHECK(report.standings[0].seat >= 2);
  CHECK(report.standings[1].seat >= 2);
  CHECK(report.touches == 0);
}

TEST_CASE("of two cars side by side, the one on the outside gives up the corner") {
  const Venue venue = stadium(12);
  Session session(venue, {.seats = 2}, longest_delay);
  session.enter({.station_m = 700, .offset_m = 3, .speed_mps = 50}, 1);
  session.enter({.station_m = 700, .offset_m = -3, .speed_mps = 50}, 1);
  session.run_for(9);
  CHECK(session.gap_m(1, 0) > 1.5 * venue.car->spec().chassis.length_m);
  CHECK(session.entrants()[0].contact_ticks == 0);
}

TEST_CASE("a driver slows to go by a wreck, even one that is not in its way") {
  Session session(stadium(12), {.seats = 2}, longest_delay);
  session.enter({.station_m = 50, .offset_m = -4, .speed_mps = 60}, 1);
  session.park({.station_m = 700, .offset_m = 4, .heading_rad = 1});
  while (session.gap_m(0, 1) > 0 && session.world().state.tick < Tick{30} * ticks_per_second) {
    session.tick();
  }
  CHECK(session.gap_m(0, 1) <= 0);
  CHECK(length(session.car(0).body.velocity_mps) < 45);
}

TEST_CASE("a driver who is off the road lets a car go by before it rejoins") {
  Session session(stadium(12), {.seats = 2}, longest_delay);
  session.enter({.station_m = 400, .offset_m = -8, .heading_rad = 0.7F}, 1);
  session.park({.station_m = 250, .offset_m = -4, .speed_mps = 45});
  session.run_for(3);
  CHECK(session.car(0).is(CarFlag::off_track));
  session.run_for(8);
  CHECK_FALSE(session.car(0).is(CarFlag::off_track));
  CHECK(session.entrants()[0].contact_ticks == 0);
}

}  // namespace
}  // namespace chicane
