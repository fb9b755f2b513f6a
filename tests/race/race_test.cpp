#include "shared/race/race.hpp"

#include <doctest/doctest.h>

#include "shared/race/trial_run.hpp"
#include "tests/race/puppets.hpp"

namespace chicane {
namespace {

using test::Field;
using test::is_about;
using test::Puppet;

constexpr double radius_m = test::field_radius_m;

struct Solo {
  explicit Solo(const std::shared_ptr<const Track>& loop = test::ring_track(radius_m, 360))
      : world{.scene = {.track = loop}, .state = {.cars = {placed_on(*loop)}}},
        timer(world.track(), car()) {}

  CarState placed_on(const Track& track) const {
    CarState start;
    puppet.place(track, start);
    return start;
  }

  CarState& car() { return world.state.cars.front(); }
  double length_m() const { return world.track().length_m(); }

  void drive_to(double station_m, double speed_mps = 40) {
    puppet.speed_mps = station_m > puppet.station_m ? speed_mps : -speed_mps;
    while ((station_m - puppet.station_m) * puppet.speed_mps > 0) {
      puppet.move(world.track(), car());
      if (timer.observe(world.track(), car(), ++world.state.tick)) {
        laps.push_back(*timer.last_lap());
      }
    }
  }

  Puppet puppet{.station_m = -10};
  World world;
  LapTimer timer;
  std::vector<Lap> laps;
};

TEST_CASE("a lap takes its length over the speed, to far less than a tick") {
  for (const double speed_mps : {17.3, 40.0, 91.7}) {
    Solo solo;
    solo.drive_to(2 * solo.length_m() + 1, speed_mps);
    REQUIRE(solo.laps.size() == 2);
    CHECK(is_about(solo.laps[0].start_us, 10 / speed_mps));
    CHECK(solo.laps[1].start_us == solo.laps[0].end_us());
    for (const Lap& lap : solo.laps) {
      CHECK(lap.valid);
      CHECK(is_about(lap.time_us, solo.length_m() / speed_mps));
      CHECK(lap.sector_us[0] + lap.sector_us[1] + lap.sector_us[2] == lap.time_us);
      for (const Microseconds sector_us : lap.sector_us) {
        CHECK(to_seconds(sector_us) == doctest::Approx(to_seconds(lap.time_us) / 3).epsilon(0.01));
      }
    }
  }
}

TEST_CASE("driving the wrong way gives no lap, and owes none") {
  Solo solo;
  solo.drive_to(5);
  solo.drive_to(-2 * solo.length_m() - 5);
  CHECK(solo.laps.empty());
  CHECK(!solo.timer.lap_start_us());
  solo.drive_to(-solo.length_m() + 1);
  REQUIRE(solo.laps.size() == 1);
  CHECK(is_about(solo.laps[0].time_us, solo.length_m() / 40));
}

TEST_CASE("shuttling over the line gives no lap, however far out the car goes") {
  Solo solo;
  for (const double share : {0.01, 0.4, 0.7, 0.99}) {
    solo.drive_to(share * solo.length_m());
    solo.drive_to(-share * solo.length_m());
  }
  solo.drive_to(5);
  CHECK(solo.laps.empty());
}

TEST_CASE("the wrong-way warning is for a car that faces and moves backwards") {
  Solo solo;
  solo.drive_to(0);  // Here the road runs along +y.
  const auto warns = [&](float yaw_rad, float north_mps) {
    solo.car().body.orientation = rotation_about({0, 0, 1}, yaw_rad);
    solo.car().body.velocity_mps = {0, north_mps, 0};
    return is_going_wrong_way(solo.world.track(), solo.car());
  };
  CHECK(warns(-pi / 2, -20));
  CHECK(!warns(pi / 2, 20));
  CHECK(!warns(-pi / 2, 20));  // A spin.
  CHECK(!warns(pi / 2, -5));   // Backing away from a wall.
}

TEST_CASE("one tick off the track, or a reset, spoils that lap and no other") {
  Solo solo;
  solo.drive_to(100);
  SUBCASE("off the track") {
    solo.puppet.off_track = true;
    solo.drive_to(solo.puppet.station_m + 0.01);
    solo.puppet.off_track = false;
  }
  SUBCASE("a reset") {
    solo.timer.invalidate();
  }
  solo.drive_to(solo.length_m() + 1);
  solo.drive_to(2 * solo.length_m() + 1, 30);
  REQUIRE(solo.laps.size() == 2);
  CHECK(!solo.laps[0].valid);
  CHECK(solo.laps[1].valid);
  CHECK(solo.timer.best_lap_us() == solo.laps[1].time_us);
}

TEST_CASE("a car that is wide of the road, or in the air, still trips every line") {
  Solo solo;
  solo.puppet.offset_m = -test::road_side_m - 0.5;
  solo.puppet.speed_mps = 40;
  for (Tick tick = 1; solo.timer.laps() == 0 && tick < 5000; ++tick) {
    solo.puppet.move(solo.world.track(), solo.car());
    solo.car().body.position_m.z = 8;
    solo.timer.observe(solo.world.track(), solo.car(), tick);
  }
  REQUIRE(solo.timer.best_lap_us());
  CHECK(is_about(*solo.timer.best_lap_us(), solo.length_m() / 40));
}

TEST_CASE("a road that crosses the start line trips no timer") {
  Solo solo(test::loop_track(720, [](double angle) {
    return Vector2<double>{300 * std::sin(angle), 150 * std::sin(2 * angle)};
  }));
  solo.drive_to(solo.length_m() / 2);
  REQUIRE(length(plan(solo.car().body.position_m)) < 1);
  solo.drive_to(solo.length_m() + 1);
  REQUIRE(solo.laps.size() == 1);
  CHECK(is_about(solo.laps[0].time_us, solo.length_m() / 40));
}

TEST_CASE("times are as exact after 50 days as at the start") {
  Solo fresh;
  Solo old;
  old.world.state.tick = Tick{50} * 86'400 * ticks_per_second;
  fresh.drive_to(fresh.length_m() + 1);
  old.drive_to(old.length_m() + 1);
  CHECK(old.laps.at(0).time_us == fresh.laps.at(0).time_us);
  CHECK(old.laps.at(0).start_us - fresh.laps.at(0).start_us == 50 * 86'400'000'000);
}

TEST_CASE("a run ends at its first crossing after 30 minutes, and that lap counts") {
  Solo solo;
  solo.world.state.tick = Tick{30 * 60 - 5} * ticks_per_second;
  solo.drive_to(solo.length_m() - 1);
  REQUIRE(solo.world.state.tick > Tick{30} * 60 * ticks_per_second);
  CHECK(!is_run_over(solo.world, solo.timer));
  solo.drive_to(solo.length_m() + 0.2);
  CHECK(is_run_over(solo.world, solo.timer));
  CHECK(solo.timer.best_lap_us());
}

TEST_CASE("a run that never comes back to the line ends after an hour") {
  Solo solo;
  solo.world.state.tick = Tick{3600} * ticks_per_second - 1;
  CHECK(!is_run_over(solo.world, solo.timer));
  ++solo.world.state.tick;
  CHECK(is_run_over(solo.world, solo.timer));
}

TEST_CASE("a race counts down, and is timed from its start") {
  Field field(2, 3 * Tick{ticks_per_second});
  field.join(0, {.station_m = -6});
  field.run_for(2.99);
  CHECK(field.race.phase() == RacePhase::countdown);
  field.run_for(0.0126);
  CHECK(field.race.phase() == RacePhase::racing);
  field.puppets[0]->speed_mps = 50;
  const Standing winner = field.finish().at(0);
  CHECK(winner.status == RaceStatus::finished);
  CHECK(winner.laps == 2);
  CHECK(is_about(winner.total_us, (6 + 2 * field.length_m()) / 50));
  CHECK(is_about(winner.best_lap_us.value(), field.length_m() / 50));
}

TEST_CASE("a car that reverses over the line at the start is last") {
  Field field(1);
  field.join(0, {.station_m = -6, .speed_mps = 10});
  field.join(1, {.station_m = -12});
  field.run_for(1);
  CHECK(field.race.standings(field.world).front().seat == 0);
  field.puppets[0]->speed_mps = -10;
  field.run_for(2);
  const Standing last = field.race.standings(field.world).back();
  CHECK(last.seat == 0);
  CHECK(last.laps == 0);
  CHECK(last.distance_m == doctest::Approx(-16).epsilon(0.001));
}

TEST_CASE("of two cars that finish within one tick, the sub-tick time decides") {
  for (const std::uint32_t ahead : {0, 1}) {
    Field field(1);
    field.join(0, {.station_m = ahead == 0 ? -6 : -6.004, .speed_mps = 40});
    field.join(1, {.station_m = ahead == 1 ? -6 : -6.004, .speed_mps = 40});
    const std::vector<Standing> order = field.finish();
    REQUIRE(field.race.ended_laps().size() == 2);
    CHECK(order[0].seat == ahead);
    CHECK(is_about(order[1].total_us - order[0].total_us, 0.004 / 40));
  }
}

TEST_CASE("a lapped car finishes at its next crossing after the winner's") {
  Field field(3);
  field.join(0, {.station_m = -6, .speed_mps = 25});
  field.join(1, {.station_m = -12, .speed_mps = 50});
  const std::vector<Standing> order = field.finish();
  CHECK(order[0].seat == 1);
  CHECK(order[1].status == RaceStatus::finished);
  CHECK(order[1].laps == 2);
}

TEST_CASE("a car that leaves is retired, and its seat can be taken") {
  Field field(2);
  field.join(0, {.station_m = -6, .speed_mps = 60});
  field.join(1, {.station_m = -12, .speed_mps = 30});
  field.run_for(8);
  field.leave(0);
  field.run_for(1);
  CHECK(field.race.status_of(0) == RaceStatus::retired);
  CHECK(field.race.status_of(2) == std::nullopt);
  field.join(0, {.station_m = -6, .speed_mps = 35});
  const std::vector<Standing> order = field.finish();
  REQUIRE(order.size() == 3);
  CHECK(order[0].entry == 1);
  CHECK(order[1].entry == 2);
  CHECK(order[1].status == RaceStatus::finished);
  CHECK(order[2].entry == 0);
  CHECK(order[2].laps == 1);
}

TEST_CASE("a race always ends") {
  Field field(1);
  SUBCASE("when nobody comes") {
    CHECK(field.finish().empty());
    CHECK(field.world.state.tick == 120 * ticks_per_second);
  }
  SUBCASE("when nobody gains ground") {
    field.join(0, {.station_m = -6, .speed_mps = -20});
    CHECK(field.finish().at(0).status == RaceStatus::timed_out);
    CHECK(field.world.state.tick == 120 * ticks_per_second);
  }
  SUBCASE("when a car crawls after the flag") {
    field.join(0, {.station_m = -6, .speed_mps = 50});
    field.join(1, {.station_m = -12, .speed_mps = 2});
    const std::vector<Standing> order = field.finish();
    CHECK(order[1].status == RaceStatus::timed_out);
    CHECK(to_seconds(time_at(field.world.state.tick)) ==
          doctest::Approx(3 * to_seconds(order[0].total_us) + 30).epsilon(0.001));
  }
}

TEST_CASE("a shortcut gains nothing in a race, and running wide is not punished") {
  Field field(1);
  for (std::uint8_t seat = 0; seat < 3; ++seat) {
    field.join(seat, {.station_m = -6, .speed_mps = 40});
  }
  field.run_for(1);
  // At one speed over the ground, the inside line passes the stations faster.
  *field.puppets[0] = {34, 40 * radius_m / (radius_m - 10), 10, true};
  *field.puppets[1] = {34, 40 * radius_m / (radius_m + 10), -10, true};
  field.run_for(3);
  for (std::optional<Puppet>& puppet : field.puppets) {
    puppet->speed_mps = 40;
    puppet->off_track = false;
  }
  field.run_for(0.1);
  CHECK(field.race.standings(field.world).front().seat == 0);
  const std::vector<Standing> order = field.finish();
  CHECK(order[0].seat == 2);
  CHECK(order[1].seat == 1);
  CHECK(order[1].penalty_us == 0);
  CHECK(order[2].seat == 0);
  CHECK(to_seconds(order[2].penalty_us) == doctest::Approx(144.0 / 8 - 3).epsilon(0.01));
  CHECK(!order[2].best_lap_us);
}

TEST_CASE("a reset event spoils the lap in a race") {
  Field field(1);
  field.join(0, {.station_m = -6, .speed_mps = 40});
  field.run_for(2);
  field.frame.events.push_back({.kind = EventKind::reset});
  const Standing standing = field.finish().at(0);
  CHECK(standing.status == RaceStatus::finished);
  CHECK(!standing.best_lap_us);
}

}  // namespace
}  // namespace chicane
