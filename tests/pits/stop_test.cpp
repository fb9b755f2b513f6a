// The phases of a pass, and what the crew does.
#include <algorithm>

#include <doctest/doctest.h>

#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/pits/pit_rig.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"
#include "tests/support/seeds.hpp"
#include "tests/world/allocations.hpp"

namespace chicane::test {
namespace {

using doctest::Approx;

constexpr Placement before_entry{.station_m = 190, .offset_m = -4.5F, .speed_mps = 20};
constexpr PitRequest softs{.stop = true, .tyres = Compound::soft};
constexpr Input backing = Input{.throttle = 60}.with(Button::reverse);

void lose_wheel(CarState& car) {
  car.damage.lost_parts = 1U << static_cast<unsigned>(Part::rear_left_wheel);
  car.damaged = 1;
}

TEST_CASE("every car that holds a request and full throttle is stopped in its box, and let go") {
  for (const char* name : lab::car_names) {
    INFO(std::string(name));
    PitRig rig(name, before_entry);
    rig.condition().wear = {0.5F, 0.5F, 0.5F, 0.5F};
    rig.drive_until(PitPhase::in_lane, softs);
    CHECK(rig.station_m() == Approx(290).epsilon(0.001));
    rig.drive_until(PitPhase::in_box, softs);
    CHECK(abs(rig.station_m() - rig.lane().box_station_m(0)) < 1);
    CHECK(rig.drive_until(PitPhase::served, softs) == Approx(2.5).epsilon(0.002));
    CHECK(abs(rig.station_m() - rig.lane().box_station_m(0)) < 1);
    CHECK(rig.condition().compound == Compound::soft);
    CHECK(std::ranges::max(rig.condition().wear) < 1e-4F);
    // 375 m at the limit take 17 s, so the request that is still held stops it no more.
    CHECK(rig.drive_until(PitPhase::on_track, softs) < 20);
    CHECK(rig.station_m() == Approx(710).epsilon(0.001));
    CHECK(rig.car().damaged == 0);
  }
}

TEST_CASE("a stop works anywhere across the lane, without ABS, and on a road with little grip") {
  for (const float offset_m : {-9.3F, -14.7F}) {
    for (const float grip : {0.45F, 1.0F}) {
      CAPTURE(offset_m);
      CAPTURE(grip);
      PitRig rig("formula", {.station_m = 291, .offset_m = offset_m, .speed_mps = 22},
                 with_strategy(), pit_road(), {.abs_allowed = false, .grip = grip});
      rig.run_until([&] { return rig.phase() == PitPhase::served; },
                    [] { return Input{.throttle = full_pedal, .pit = softs}; });
      CHECK(rig.car().place.offset_m == Approx(offset_m).epsilon(0.02));
    }
  }
}

TEST_CASE("without a request a car drives through, and one made past its box waits a lap") {
  PitRig rig("gt", before_entry);
  rig.run_until([&] { return rig.station_m() > 400; },
                [&] { return rig.through_lane({.tyres = Compound::soft}); });
  CHECK(rig.drive_until(PitPhase::on_track, softs) == Approx(310 / 22.2).epsilon(0.02));
  CHECK(rig.condition().compound == Compound::medium);
}

TEST_CASE("fuel flows at 9 kg/s while the tyres are changed, and repairs come after") {
  PitRig rig("gt", before_entry);
  const auto seconds = [&](const PitRequest& request) {
    return Approx(service_ticks(rig.world, rig.car(), request) / 240.0).epsilon(0.002);
  };
  set_fuel(rig.world, rig.car(), 18);
  CHECK(seconds({}) == 1.9);
  CHECK(seconds({.repair = true, .fuel_percent = 10}) == 1.9);
  CHECK(seconds({.tyres = Compound::wet, .fuel_percent = 21}) == 2.5);
  CHECK(seconds({.tyres = Compound::wet, .fuel_percent = 100}) == 1.9 + 72 / 9.0);
  rig.car().damaged = 1;
  rig.car().damage = {.corner_m = {0.25F}, .front_m = 0.25F};
  CHECK(seconds({}) == 1.9);
  CHECK(seconds({.repair = true}) == 1.9 + 4);
  rig.car().damage.lost_parts = 1U << static_cast<unsigned>(Part::front_wing);
  CHECK(seconds({.repair = true, .fuel_percent = 50}) == 1.9 + 3 + 4 + 4);

  rig.drive_until(PitPhase::in_box, {.stop = true, .repair = true, .fuel_percent = 50});
  // The crew has read the request, and goes on without it.
  CHECK(rig.drive_until(PitPhase::served) == Approx(12.9).epsilon(0.01));
  CHECK(rig.condition().fuel_kg == Approx(45).epsilon(0.001));
  CHECK(rig.car().damaged == 0);
  CHECK(rig.car().damage.lost_parts == 0);
  CHECK(rig.car().damage.front_m == 0);
}

TEST_CASE("the crew takes no fuel out, and fits no compound where there is no choice") {
  Endurance endurance = with_strategy();
  endurance.wear_rate = 0;
  PitRig rig("gt", before_entry, endurance);
  rig.drive_until(PitPhase::served, {.stop = true, .tyres = Compound::wet, .fuel_percent = 10});
  CHECK(rig.condition().fuel_kg > 89);
  CHECK(rig.condition().compound == Compound::none);
}

TEST_CASE("the crew comes to a car that has run dry or lost a wheel, unasked and anywhere") {
  PitRig rig("formula", {.station_m = 600, .offset_m = fast_lane_m});
  rig.run(1, standing);
  SUBCASE("dry") {
    set_fuel(rig.world, rig.car(), 0);
    CHECK(rig.drive_until(PitPhase::served) == Approx(10 + 1.9 + 90 / 9.0).epsilon(0.05));
    CHECK(rig.condition().fuel_kg == Approx(90).epsilon(0.001));
  }
  SUBCASE("on three wheels") {
    lose_wheel(rig.car());
    CHECK(rig.drive_until(PitPhase::served) == Approx(10 + 1.9 + 15).epsilon(0.01));
    rig.run(0.2F, standing);
    CHECK(rig.speed_mps() < 0.1F);
  }
  SUBCASE("again after its stop") {
    set_fuel(rig.world, rig.car(), 0);
    rig.drive_until(PitPhase::served);
    lose_wheel(rig.car());
    rig.drive_until(PitPhase::in_box);
    rig.drive_until(PitPhase::served);
  }
  CHECK(rig.drive_until(PitPhase::on_track) < 8);
}

TEST_CASE("a car that rolls in dry is stopped in its box, though it asks for nothing") {
  PitRig rig("gt", {.station_m = 285, .offset_m = fast_lane_m, .speed_mps = 22});
  set_fuel(rig.world, rig.car(), 0);
  rig.drive_until(PitPhase::in_box);
  CHECK(abs(rig.station_m() - rig.lane().box_station_m(0)) < 1);
  CHECK(rig.drive_until(PitPhase::served) == Approx(1.9 + 90 / 9.0).epsilon(0.002));
}

TEST_CASE("backing out of the entry and in again gives no second stop, but the next lap does") {
  PitRig rig("gt", before_entry);
  rig.drive_until(PitPhase::served, softs);
  rig.run_until([&] { return rig.phase() == PitPhase::on_track; }, [] { return backing; });
  rig.run(5, standing);
  const PitRequest hards{.stop = true, .tyres = Compound::hard};
  rig.run_until([&] { return rig.station_m() > 810; }, [&] { return rig.through_lane(hards); });
  CHECK(rig.condition().compound == Compound::soft);
  spawn(rig.world, 0, 0, before_entry, rig.condition());
  rig.drive_until(PitPhase::served, hards);
  CHECK(rig.condition().compound == Compound::hard);
}

TEST_CASE("a car that comes in by the exit is limited, and is not served") {
  PitRig rig("gt", {.station_m = 720, .offset_m = fast_lane_m, .heading_rad = pi});
  rig.run_until([&] { return rig.station_m() < 300; },
                [] { return Input{.throttle = full_pedal, .pit = softs}; });
  CHECK(rig.phase() == PitPhase::in_lane);
  CHECK(rig.speed_mps() == Approx(22.2).epsilon(0.02));
  CHECK(rig.condition().compound == Compound::medium);
}

TEST_CASE("a reset keeps a car in the lane and no further on, and a stop goes on through it") {
  PitRig rig("gt", before_entry);
  const auto reset = [&] {
    const float before_m = rig.station_m();
    rig.frame.events = {{.kind = EventKind::reset}};
    rig.step(standing);
    CHECK(rig.station_m() == Approx(before_m - 0.5).epsilon(1e-4));
    CHECK(rig.car().place.offset_m <= Approx(fast_lane_m));
  };
  rig.run_until([&] { return rig.station_m() > 300; }, [&] { return rig.through_lane(softs); });
  reset();
  CHECK(rig.phase() == PitPhase::in_lane);
  rig.drive_until(PitPhase::in_box, softs);
  rig.run(1, standing);
  reset();
  CHECK(rig.drive_until(PitPhase::served) == Approx(1.5).epsilon(0.01));
  rig.drive_until(PitPhase::on_track);
}

TEST_CASE("a car that gets a wheel just inside the lane's first line is left inside it") {
  PitRig rig("gt", {.station_m = 290.3F, .offset_m = fast_lane_m});
  lose_wheel(rig.car());
  rig.drive_until(PitPhase::served);
  rig.step(standing);
  CHECK(rig.phase() == PitPhase::served);
}

TEST_CASE("a car that takes the seat of one in its box starts on the grid, with no stop") {
  PitRig rig("gt", before_entry);
  rig.drive_until(PitPhase::in_box, softs);
  rig.frame.events = {{.kind = EventKind::join}};
  rig.run(3, standing);
  CHECK(rig.phase() == PitPhase::on_track);
  CHECK(rig.condition().intangible == 0);
  CHECK(rig.condition().compound == Compound::medium);
}

TEST_CASE("on the grid a request sets the fuel and the tyres at once") {
  PitRig rig("gt", {.station_m = -6}, with_strategy(), pit_road(), {.start_tick = 10});
  rig.step({.pit = {.stop = true, .tyres = Compound::hard, .fuel_percent = 40}});
  CHECK(rig.condition().fuel_kg == Approx(36));
  CHECK(rig.condition().compound == Compound::hard);
  CHECK(rig.phase() == PitPhase::on_track);
}

TEST_CASE("a stop allocates nothing, and goes on alike from a snapshot") {
  PitRig rig("gt", before_entry);
  const std::size_t before = allocations();
  for (int tick = 0; tick < 20 * 240 && rig.phase() != PitPhase::in_box; ++tick) {
    rig.step(rig.through_lane(softs));
  }
  const std::size_t after = allocations();
  CHECK(after == before);
  REQUIRE(rig.phase() == PitPhase::in_box);
  PitRig restored("gt", {});
  restored.world.state = must(load_snapshot(rig.world.scene, save_snapshot(rig.world.state)));
  rig.drive_until(PitPhase::on_track);
  restored.drive_until(PitPhase::on_track);
  CHECK(save_snapshot(restored.world.state) == save_snapshot(rig.world.state));
}

TEST_CASE("a snapshot is refused if it has a pit stop or a safety car that its session lacks") {
  Endurance endurance = with_strategy();
  endurance.pit_lane.reset();
  endurance.flags = false;
  PitRig rig("gt", {}, endurance);
  const auto load = [&] { return load_snapshot(rig.world.scene, save_snapshot(rig.world.state)); };
  REQUIRE(load());
  SUBCASE("a phase") {
    rig.condition().pit_phase = PitPhase::in_lane;
  }
  SUBCASE("a car that would never be solid again") {
    rig.condition().intangible = 1;
  }
  SUBCASE("a limit that would never end") {
    rig.world.state.safety_car_tick = 1;
  }
  const Result<WorldState> loaded = load();
  REQUIRE_FALSE(loaded);
  CHECK(loaded.error().message == Contains("but the session has no"));
}

/// Mostly along the lane, with spells of anything.
Input erratic_input(const PitRig& rig, Random& random) {
  Input input = chance(random, 0.6F) ? rig.through_lane()
                                     : lab::pedals(random.between(0, 1), random.between(-2, 1),
                                                   random.between(-1, 1))
                                           .with(Button::reverse, chance(random, 0.5F));
  input.pit = {.stop = chance(random, 0.9F), .tyres = Compound::soft};
  return input;
}

TEST_CASE("whatever a driver does, the phases follow its place, and come in their order") {
  int stops = 0;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + seed_count(30); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    PitRig rig(lab::car_names[seed % 5], {.station_m = 280, .offset_m = fast_lane_m});
    Input input;
    bool has_stopped = false;
    bool holds = true;
    for (int tick = 0; tick < 40 * 240 && holds; ++tick) {
      input = tick % 60 == 0 ? erratic_input(rig, random) : input;
      if (chance(random, 0.0005F)) {
        rig.frame.events = {{.kind = EventKind::reset}};
      }
      const PitPhase before = rig.phase();
      const bool was_crippled = is_crippled(rig.world, rig.car());
      rig.step(input);
      const TrackPoint& place = rig.car().place;
      holds = (rig.phase() != PitPhase::on_track) ==
              (place.offset_m < -7.75F && place.station_m >= 290 && place.station_m <= 710);
      if (rig.phase() == PitPhase::in_box && before != PitPhase::in_box) {
        CHECK((was_crippled || (before == PitPhase::in_lane && !has_stopped)));
        has_stopped = true;
        ++stops;
      } else if (rig.phase() == PitPhase::served && before != PitPhase::served) {
        CHECK(before == PitPhase::in_box);
      }
    }
    CHECK(holds);
  }
  CHECK(stops > 0);
}

}  // namespace
}  // namespace chicane::test
