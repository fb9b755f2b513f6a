#include <filesystem>
#include <map>
#include <set>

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
using test::Session;
using test::stadium;
using test::Venue;

TEST_CASE("every built-in car laps a track that suits it, however late its inputs act") {
  const std::map<std::string, std::string> suited{{"hyper", "oval"}, {"rally", "gravel"}};
  for (const std::string& car : builtin_car_names()) {
    CAPTURE(car);
    const Venue venue(suited.contains(car) ? suited.at(car) : "circuit", car);
    const double prompt_s = flying_lap_s(venue, 0);
    for (const Tick delay_ticks : {Tick{2}, longest_delay}) {
      CAPTURE(delay_ticks);
      CHECK(flying_lap_s(venue, delay_ticks) < 1.02 * prompt_s);
    }
    flying_lap_s(venue, longest_delay, {.abs_allowed = false, .tcs_allowed = false});
  }
}

TEST_CASE("the default car sets a valid lap on every real track" * test::needs_real_data()) {
  const auto folder = test::real_data("tracks");
  if (!folder) {
    return;
  }
  for (const auto& file : std::filesystem::directory_iterator(*folder)) {
    CAPTURE(file.path().string());
    const Venue venue(file.path().string(), "gt");
    const double lap_s = flying_lap_s(venue, longest_delay);
    // Real GT3 cars lap Monza in about 107 s, and Spa in about 138 s.
    CHECK((file.path().filename() != "Monza.csv" || lap_s < 1.15 * 107));
    CHECK((file.path().filename() != "Spa.csv" || lap_s < 1.15 * 138));
  }
}

TEST_CASE("the AV-21 laps within 10% of the published optimal laps" * test::needs_real_data()) {
  for (const auto& [file, optimum_s] : test::av21_optima) {
    if (const auto path = test::real_data(file)) {
      CAPTURE(file);
      const Venue venue(path->string(), test::source_file("shared/tools/lab/av21.toml").string());
      const double lap_s = flying_lap_s(venue, 0);
      CHECK(lap_s > 0.9 * optimum_s);
      CHECK(lap_s < 1.1 * optimum_s);
    }
  }
}

TEST_CASE("each skill level laps cleanly, and clearly faster than the one below") {
  const Venue venue("circuit", "gt");
  const auto lap_s = [&](Skill skill) { return flying_lap_s(venue, longest_delay, {}, skill); };
  const double novice_s = lap_s(Skill::novice);
  const double amateur_s = lap_s(Skill::amateur);
  CHECK(novice_s > 1.05 * amateur_s);
  CHECK(amateur_s > 1.05 * lap_s(Skill::pro));
}

TEST_CASE("mixed skill spreads drivers from novice to pro") {
  std::set<float> paces;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    paces.insert(draw_talent(Skill::mixed, seed).pace);
  }
  CHECK(paces.size() == 24);
  CHECK(*paces.begin() < 0.95 * draw_talent(Skill::amateur, 0).pace);
  CHECK(*paces.rbegin() > 1.05 * draw_talent(Skill::amateur, 0).pace);
}

TEST_CASE("a skill is known by its exact name") {
  for (const std::string_view name : skill_names) {
    CHECK(name_of(skill_named(name).value()) == name);
  }
  CHECK(skill_named("novice") == Skill::novice);
  CHECK_FALSE(skill_named("Pro"));
}

TEST_CASE("inputs copied from a lap do not drive one from a live spawn") {
  for (const char* track : {"circuit", "oval", "gravel"}) {
    CAPTURE(track);
    const Venue venue(track, "gt");
    Session original(venue, {});
    original.enter(time_trial_placement(*venue.track, 0), 1);
    std::vector<Input> inputs;
    while (original.entrants().front().timer.laps() == 0 && inputs.size() < 60'000) {
      original.tick();
      inputs.push_back(original.input(0));
    }
    const auto sets_lap = [&](std::uint64_t seed) {
      Session copy(venue, {});
      copy.park(time_trial_placement(*venue.track, seed));
      LapTimer timer(*venue.track, copy.car(0));
      for (std::size_t tick = 0; tick < inputs.size() + ticks_per_second; ++tick) {
        copy.input(0) = inputs[std::min(tick, inputs.size() - 1)];
        copy.tick();
        timer.observe(*venue.track, copy.car(0), copy.world().state.tick);
      }
      return timer.best_lap_us() &&
             *timer.best_lap_us() < original.entrants().front().timer.last_lap()->time_us + 500'000;
    };
    CHECK(sets_lap(0));
    for (const std::uint64_t seed : {11, 22, 33}) {
      CHECK_FALSE(sets_lap(seed));
    }
  }
}

TEST_CASE("a seed repeats a drive, and another seed changes it") {
  const Venue venue("circuit", "gt");
  const auto hash_after_driving = [&](std::uint64_t seed) {
    Session session(venue, {});
    session.enter({}, seed);
    session.run_for(30);
    return state_hash(session.world().state);
  };
  CHECK(hash_after_driving(1) == hash_after_driving(1));
  CHECK(hash_after_driving(1) != hash_after_driving(2));
}

TEST_CASE("a race of every car and skill has the same bits on every machine") {
  // Any change to the driver, the circuit or a car calls for a new hash. A new machine never does.
  std::uint64_t hash = 0;
  test::run_contest({.track = test::track_named("circuit"),
                     .cars = test::every_builtin_car(),
                     .skills = {Skill::mixed},
                     .seats = 5,
                     .laps = 1,
                     .meddle = [&](World& world) { hash = state_hash(world.state, hash); }});
  CHECK(format_hash(hash) == "4d06b87b6582f378");
}

TEST_CASE("a driver touches nothing while its seat is empty, or during the countdown") {
  const Venue venue("circuit", "gt");
  Session session(venue, {.start_tick = 8});
  Driver driver(venue.plan, 0, 1);
  session.park({});
  CHECK(driver.drive(session.world()) == Input{});
  session.run_for(1);
  CHECK(driver.drive(session.world()).throttle > 0);
  apply_event(session.world(), {.kind = EventKind::leave});
  CHECK(driver.drive(session.world()) == Input{});
}

TEST_CASE("pedals rest, and steering moves in small steps, so that a ghost stays small") {
  const Venue venue("circuit", "gt");
  Session session(venue, {});
  session.enter({}, 1);
  constexpr int decisions = 90 * 60;
  int pedal_moves = 0;
  int steer_moves = 0;
  int steer_jumps = 0;
  for (int i = 0; i < decisions * static_cast<int>(ticks_per_decision); ++i) {
    const Input last = session.input(0);
    session.tick();
    const Input next = session.input(0);
    pedal_moves += next.throttle != last.throttle || next.brake != last.brake ? 1 : 0;
    steer_moves += next.steer != last.steer ? 1 : 0;
    steer_jumps += std::abs(next.steer - last.steer) > 63 ? 1 : 0;
  }
  CHECK(pedal_moves < decisions / 5);
  CHECK(steer_moves < decisions * 3 / 4);
  CHECK(steer_jumps < decisions / 100);
}

TEST_CASE("a driver catches a slide that would spin a car left alone") {
  const Venue venue = stadium(30);
  const auto worst_slip_rad = [&](bool driven) {
    Session session(venue, {}, longest_delay);
    const Placement start{.station_m = 300, .speed_mps = 35};
    driven ? session.enter(start, 1) : static_cast<void>(session.park(start));
    session.car(0).body.spin_radps.z = 1.8F;
    float worst_rad = 0;
    for (Tick tick = 0; tick < Tick{3} * ticks_per_second; ++tick) {
      session.tick();
      const BodyState& body = session.car(0).body;
      const Vec3 velocity_mps = to_local(axes_of(body.orientation), body.velocity_mps);
      worst_rad = max(worst_rad, abs(atan2(velocity_mps.y, velocity_mps.x)));
    }
    return worst_rad;
  };
  CHECK(worst_slip_rad(false) > 0.8F);
  CHECK(worst_slip_rad(true) < 0.5F);
}

TEST_CASE("a driver who is spun right round stops, turns and races on, with no reset") {
  Session session(stadium(30), {}, longest_delay);
  session.enter({.station_m = 100, .heading_rad = 2.5F}, 1);
  const Vec2 forward = section_at(session.world().track(), 100).forward;
  session.car(0).body.velocity_mps = {30 * forward.x, 30 * forward.y, 0};
  session.run_for(1);
  CHECK(session.input(0).brake == full_pedal);
  session.run_for(19);
  CHECK(session.car(0).place.station_m > 400);
  CHECK(session.entrants()[0].contact_ticks == 0);
  CHECK(session.entrants()[0].reset_ticks == 0);
}

TEST_CASE("a driver on its roof asks for one reset and finishes, unless it has lost a wheel") {
  for (const std::uint32_t lost_parts : {0U, 1U}) {
    const auto overturn = [&](World& world) {
      if (CarState& car = world.state.cars[0]; world.state.tick == Tick{2} * ticks_per_second) {
        car.body = {.position_m = displaced(car.body.position_m, {0, 0, 1}),
                    .orientation = {0, 1, 0, 0}};
        car.damage.lost_parts = lost_parts;
        car.damaged = lost_parts;
      }
    };
    const test::ContestReport report = test::run_contest({.track = test::track_named("oval"),
                                                          .cars = {test::car_named("gt")},
                                                          .seats = 1,
                                                          .laps = 1,
                                                          .meddle = overturn});
    CHECK(report.resets == 1 - lost_parts);
    CHECK(report.finishers == 1 - lost_parts);
  }
}

TEST_CASE("a driver that gets nowhere asks for a reset, but only after long trying") {
  Session session(stadium(12), {});
  session.enter({.station_m = 200}, 1);
  const CarState beached = session.car(0);
  const auto asks_within = [&](Tick seconds) {
    for (Tick tick = 0; tick < seconds * ticks_per_second; ++tick) {
      session.car(0) = beached;
      session.tick();
    }
    return session.entrants()[0].reset_ticks > 0;
  };
  CHECK_FALSE(asks_within(30));
  CHECK(asks_within(15));
}

TEST_CASE("a driver gets going again from any heading, on the road or against a barrier") {
  const Venue venue("circuit", "gt");
  for (const float share : {0.05F, 0.3F, 0.62F}) {
    for (const float side : {-1.0F, 0.0F, 1.0F}) {
      for (const float heading_deg : {-135.0F, -90.0F, 60.0F, 180.0F}) {
        const float station_m = share * venue.track->length_m();
        const CrossSection section = section_at(*venue.track, station_m);
        const float offset_m = side * ((side > 0 ? section.left : section.right).barrier_m - 2.6F);
        CAPTURE(station_m);
        CAPTURE(offset_m);
        CAPTURE(heading_deg);
        Session session(venue, {}, longest_delay);
        session.enter({station_m, offset_m, heading_deg * rad_per_deg}, 1);
        session.run_for(35);
        CHECK(station_gap_m(*venue.track, station_m, session.car(0).place.station_m) > 100);
        CHECK_FALSE(session.car(0).is(CarFlag::off_track));
        CHECK(session.car(0).damage.lost_parts == 0);
      }
    }
  }
}

TEST_CASE("a driver that is rolling back in reverse gear stops before it opens the throttle") {
  Session session(stadium(12), {});
  session.enter({.station_m = 200, .speed_mps = -2}, 1);
  session.car(0).gear = -1;
  session.run_for(5);
  CHECK(session.car(0).place.station_m > 220);
}

TEST_CASE("a driver who has lost a wing slows for it, and stays on the road") {
  const Venue venue("circuit", "formula");
  for (const Part wing : {Part::front_wing, Part::rear_wing}) {
    Session session(venue, {}, longest_delay);
    session.enter(time_trial_placement(*venue.track, 0), 1);
    session.car(0).damage.lost_parts = 1U << static_cast<std::uint32_t>(wing);
    session.car(0).damaged = 1;
    REQUIRE(session.run_laps(1, 200));
    CHECK(session.entrants()[0].timer.last_lap()->valid);
  }
}

}  // namespace
}  // namespace chicane
