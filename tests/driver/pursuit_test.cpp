// What a driver does about the car behind. The stadium's first straight ends in a left turn.
// Its racing line keeps to the right half, and its left lane starts 1.6 m left of the middle.
#include <algorithm>
#include <vector>

#include <doctest/doctest.h>

#include "tests/driver/session.hpp"

namespace chicane {
namespace {

using test::Session;

constexpr float straight_end_m = 1000;

/// Holds a pursuer at a distance behind a driver, as if it were always just about to attack.
struct Chase {
  /// `laps_up` is how many laps the driver first sees the pursuer gain.
  explicit Chase(Skill skill, int laps_up = 0)
      : session(skill == Skill::ace ? test::stadium(12).for_aces() : test::stadium(12),
                {.seats = 2}, test::longest_delay) {
    session.enter({.station_m = 50, .offset_m = -4, .speed_mps = 50}, 1, skill);
    session.park({});
    constexpr int quarters = 4;
    for (int quarter = 0; quarter <= laps_up * quarters; ++quarter) {
      const float lead_m =
          session.world().track().length_m() * static_cast<float>(quarter) / quarters;
      hold_pursuer(lead_m - 100, -4, ticks_per_survey);
    }
    // Until the driver has left the side of the road that it started on.
    while (session.car(0).place.station_m < 450) {
      hold_pursuer(-100, -4);
    }
  }

  void hold_pursuer(float lead_m, float offset_m, Tick ticks = ticks_per_decision) {
    const CarState& car = session.car(0);
    spawn(session.world(), 1, 0,
          {.station_m = car.place.station_m + lead_m,
           .offset_m = offset_m,
           .speed_mps = length(car.body.velocity_mps) + 2});
    for (Tick tick = 0; tick < ticks; ++tick) {
      session.tick();
    }
  }

  /// The driver's offsets up to the corner, with the pursuer wherever `offset_at` a station says.
  template <class Offset>
  std::vector<float> run_to_corner(float lead_m, Offset offset_at) {
    std::vector<float> offsets_m;
    while (session.car(0).place.station_m < straight_end_m - 60) {
      hold_pursuer(lead_m, offset_at(session.car(0).place.station_m));
      offsets_m.push_back(session.car(0).place.offset_m);
    }
    return offsets_m;
  }

  std::vector<float> run_to_corner(float lead_m, float offset_m) {
    return run_to_corner(lead_m, [=](float /*station_m*/) { return offset_m; });
  }

  Session session;
};

TEST_CASE("an ace covers the inside of the next corner from a close attacker, and a pro does not") {
  CHECK(Chase(Skill::ace).run_to_corner(-15, -4.0F).back() > 1);
  CHECK(Chase(Skill::ace).run_to_corner(-100, -4.0F).back() < -2);
  CHECK(Chase(Skill::pro).run_to_corner(-15, -4.0F).back() < -2);
}

TEST_CASE("an ace moves once, however its attacker weaves") {
  const std::vector<float> offsets_m = Chase(Skill::ace).run_to_corner(-15, [](float station_m) {
    return station_m < 750 || static_cast<int>(station_m / 50) % 2 == 0 ? -4.0F : 4.0F;
  });
  const auto inside = std::ranges::find_if(offsets_m, [](float offset_m) { return offset_m > 1; });
  REQUIRE(inside != offsets_m.end());
  CHECK(*std::min_element(inside, offsets_m.end()) > 1);
}

TEST_CASE("an ace does not block a car that has the inside already, or is alongside") {
  CHECK(std::ranges::max(Chase(Skill::ace).run_to_corner(-15, 3.0F)) < 1);
  CHECK(std::ranges::max(Chase(Skill::ace).run_to_corner(-3, 0.0F)) < -1);
}

TEST_CASE("every driver leaves the racing line for a car that has gained a lap, and then lifts") {
  for (const Skill skill : {Skill::novice, Skill::pro, Skill::ace}) {
    CAPTURE(name_of(skill));
    Chase lapped(skill, 1);
    Chase racing(skill);
    while (lapped.session.car(0).place.station_m < 700) {
      lapped.hold_pursuer(-30, -4);
      racing.hold_pursuer(-100, -4);
    }
    CHECK(lapped.session.car(0).place.offset_m > 1);
    CHECK(racing.session.car(0).place.offset_m < -1);
    CHECK(length(lapped.session.car(0).body.velocity_mps) <
          length(racing.session.car(0).body.velocity_mps) - 3);
  }
}

TEST_CASE("an ace's twin gets by within one straight if it is a lap ahead, and not otherwise") {
  const test::Venue venue = test::stadium(12).for_aces();
  const auto lead_at_corner_m = [&](bool is_lapping) {
    Session session(venue, {.seats = 2}, test::longest_delay);
    const Placement behind{.station_m = 10, .offset_m = -4, .speed_mps = 44};
    session.enter({.station_m = 50, .offset_m = -4, .speed_mps = 44}, 1, Skill::ace);
    session.enter(behind, 1, Skill::ace);
    for (const float share : {0.3F, 0.6F, 0.9F, 1.0F}) {
      const float gained_m = is_lapping ? share * venue.track->length_m() : 0;
      Placement place = behind;
      place.station_m = session.car(0).place.station_m - 42 + gained_m;
      place.speed_mps = length(session.car(0).body.velocity_mps);
      spawn(session.world(), 1, 0, place);
      for (Tick tick = 0; tick < ticks_per_survey; ++tick) {
        session.tick();
      }
    }
    while (session.car(0).place.station_m < straight_end_m) {
      session.tick();
    }
    CHECK(session.entrants()[0].contact_ticks == 0);
    return session.gap_m(0, 1);
  };
  CHECK(lead_at_corner_m(true) > venue.car->spec().chassis.length_m);
  CHECK(lead_at_corner_m(false) < 0);
}

}  // namespace
}  // namespace chicane
