#include "shared/physics/endurance/fuel.hpp"

#include <doctest/doctest.h>

#include "shared/physics/endurance/conditions.hpp"
#include "tests/support/contains.hpp"
#include "tests/world/endurance_rig.hpp"

namespace chicane::lab {
namespace {

using doctest::Approx;

Rig fuelled(const CarSpec& spec, float speed_mps, float rate = 1, Tick start_tick = 0) {
  return endurance_rig(flat_pad(), spec, {.station_m = 100, .speed_mps = speed_mps},
                       {.fuel_rate = rate}, start_tick);
}

/// A third of petrol's 43 MJ for each kilogram.
double work_done_j(Rig& rig) {
  return condition_in(rig).burnt_kg * 43e6 / 3;
}

TEST_CASE("at a steady speed, the fuel pays for the drag's work, at any rate") {
  CarSpec spec = without_losses(builtin_car("gt"));
  spec.aero.drag_area_m2 = 1;
  spec.engine.braking_nm = 0;
  for (const float rate : {0.01F, 1.0F, 20.0F}) {
    Rig rig = fuelled(spec, 50, rate);
    rig.run(20, [&] { return rig.cruise(50); });
    const double before_j = work_done_j(rig);
    rig.run(10, [&] { return rig.cruise(50); });
    const double drag_j = 1.225 / 2 * 50 * 50 * 500;
    // The tyres' slip takes a little too.
    CHECK((work_done_j(rig) - before_j) / rate / drag_j == Approx(1.01).epsilon(0.01));
    CHECK(condition_in(rig).driven_m == Approx(1500).epsilon(0.02));
  }
}

TEST_CASE("a closed throttle burns nothing at speed, and an idling engine burns its friction") {
  const CarSpec spec = builtin_car("formula");
  Rig rolling = fuelled(spec, 70);
  rolling.run(2, pedals(0));
  CHECK(work_done_j(rolling) == 0);

  Rig parked = fuelled(spec, 0);
  parked.run(20, pedals(0, 1));
  const double friction_w = 45.0 * 3000 / 12500 * 3000 * radps_per_rpm;
  CHECK(work_done_j(parked) == Approx(20 * friction_w).epsilon(0.01));
}

TEST_CASE("the electric boost burns no fuel") {
  for (const float throttle : {0.4F, 1.0F}) {
    Rig plain = fuelled(builtin_car("formula"), 60);
    Rig boosted = plain;
    plain.step(pedals(throttle));
    boosted.step(pedals(throttle).with(Button::boost));
    REQUIRE(boosted.car().is(CarFlag::boosting));
    CHECK(work_done_j(boosted) == Approx(work_done_j(plain)).epsilon(0.01));
  }
}

TEST_CASE("lifting for one tick in each period saves the same, whichever tick it is") {
  std::vector<double> work_j;
  for (Tick lifted = 0; lifted < condition_ticks; ++lifted) {
    Rig rig = fuelled(builtin_car("formula"), 70);
    rig.run(2, [&] { return pedals(rig.world.state.tick % condition_ticks == lifted ? 0 : 1); });
    work_j.push_back(work_done_j(rig));
  }
  CHECK(std::ranges::min(work_j) > 0.99 * std::ranges::max(work_j));
}

TEST_CASE("a car stands on its fuel's weight too") {
  Rig rig = fuelled(builtin_car("formula"), 0);
  rig.run(1, pedals(0, 1));
  CHECK(tank_kg(rig.world, rig.car()) == 110);
  CHECK(rig.total_load_n() == Approx((780 + 110) * gravity_mps2).epsilon(1e-3));
}

TEST_CASE("a car that runs dry coasts, stays dry through a reset, and starts again on new fuel") {
  for (const char* name : car_names) {
    CAPTURE(name);
    Rig rig = fuelled(without_losses(builtin_car(name)), 30);
    set_fuel(rig.world, rig.car(), 0.01F);
    const Input flat_out = pedals(1).with(Button::boost);
    rig.run(2, flat_out);
    REQUIRE(condition_in(rig).out_of_fuel == 1);
    CHECK(condition_in(rig).burnt_kg == Approx(0.01));
    const float coasting_mps = rig.speed_mps();
    rig.run(3, flat_out);
    CHECK(rig.speed_mps() == Approx(coasting_mps).epsilon(0.005));
    CHECK(rig.car().engine_radps == 0);
    CHECK(fuel_laps(rig.world, rig.car()) == 0);

    apply_event(rig.world, {EventKind::reset});
    rig.run(2, flat_out);
    CHECK(rig.speed_mps() < 0.01F);
    set_fuel(rig.world, rig.car(), 5);
    rig.run(3, flat_out);
    CHECK(rig.speed_mps() > 10);
  }
}

TEST_CASE("the grid serves a request for nothing, and the countdown burns nothing") {
  constexpr Tick start_tick = ticks_per_second;
  Rig rig = endurance_rig(flat_pad(), builtin_car("formula"), {.station_m = 100},
                          {.fuel_rate = 1, .wear_rate = 1}, start_tick);
  const auto ask = [&](const PitRequest& request) {
    rig.step({.throttle = full_pedal, .pit = request});
    return std::pair(condition_in(rig).fuel_kg, condition_in(rig).compound);
  };
  CHECK(ask({.tyres = Compound::soft, .fuel_percent = 10}) == std::pair(110.0F, Compound::medium));
  CHECK(ask({true, false, Compound::soft, 50}) == std::pair(55.0F, Compound::soft));
  CHECK(ask({true, false, Compound::hard, 0}) == std::pair(55.0F, Compound::hard));
  CHECK(ask({true, false, Compound::none, 100}) == std::pair(110.0F, Compound::hard));
  while (rig.world.state.tick < start_tick) {
    CHECK(ask({}).first == 110);
  }
  const auto [fuel_kg, compound] = ask({true, false, Compound::wet, 10});
  CHECK(fuel_kg > 109);
  CHECK(compound == Compound::hard);
}

TEST_CASE("after a lap, the range is the fuel over what that lap took") {
  const TrackRef ring = uniform_stadium({.straight_m = 100, .radius_m = 60}, {});
  Rig rig = endurance_rig(ring, builtin_car("gt"), {.speed_mps = 20}, {.fuel_rate = 50});
  const float full_kg = condition_in(rig).fuel_kg;
  CHECK(fuel_laps(rig.world, rig.car()) > 0);
  rig.run(ring->length_m() / 20, [&] { return rig.cruise(20, rig.steer_to(0)); });
  const float left_kg = condition_in(rig).fuel_kg;
  rig.run(1, [&] { return rig.cruise(20, rig.steer_to(0)); });
  CHECK(fuel_laps(rig.world, rig.car()) == Approx(left_kg / (full_kg - left_kg)).epsilon(0.03));
}

TEST_CASE("where no fuel burns, a car carries none and never runs dry") {
  Rig rig = endurance_rig(flat_pad(), builtin_car("gt"), {.station_m = 100}, {.wear_rate = 1});
  rig.run(3, pedals(1));
  CHECK(rig.speed_mps() > 15);
  CHECK(rig.world.mass_kg(rig.car()) == 1300);
  CHECK(tank_kg(rig.world, rig.car()) == 0);
  CHECK(fuel_laps(rig.world, rig.car()) == 0);
}

TEST_CASE("a car gets its file's tank, and a world refuses one that it cannot carry") {
  CarSpec spec = builtin_car("gt");
  spec.tank_kg = 42;
  Rig rig = fuelled(spec, 0);
  CHECK(condition_in(rig).fuel_kg == 42);
  for (const float tank_kg : {0.0F, 800.0F}) {
    Scene scene = fuelled(builtin_car("formula"), 0).world.scene;
    scene.settings.endurance.value().tanks_kg[0] = tank_kg;
    const Result<World> refused = make_world(scene);
    REQUIRE(!refused);
    CHECK(refused.error().message == test::Contains("tank_kg"));
  }
}

}  // namespace
}  // namespace chicane::lab
