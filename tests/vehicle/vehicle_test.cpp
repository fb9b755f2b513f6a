// The car's machinery. Its forces are the lab's business.
#include <cmath>
#include <deque>

#include <doctest/doctest.h>

#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/vehicle/car_check.hpp"
#include "shared/physics/vehicle/tyre_rig.hpp"
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

Rig gt_at(float speed_mps, Surface surface = Surface::asphalt, const WorldSettings& settings = {}) {
  return {
      flat_pad(surface), builtin_car("gt"), {.station_m = 100, .speed_mps = speed_mps}, settings};
}

void press(Rig& rig, Button button) {
  rig.run(0.2F, Input{}.with(Button::manual).with(button));
  rig.run(0.1F, Input{}.with(Button::manual));
}

float rpm(const Rig& rig) {
  return rig.car().engine_radps / radps_per_rpm;
}

TEST_CASE("an input is rounded and clamped, and NaN is nothing") {
  CHECK(quantise_input(0.5F, 2, -3) == Input{.steer = -2047, .throttle = 128, .brake = 255});
  CHECK(quantise_input(NAN, -1, NAN) == Input{});
}

TEST_CASE("positive steering turns left, no faster than the rack can move") {
  Rig rig = gt_at(10);
  rig.run(0.1F, pedals(0, 0, 1));
  CHECK(rig.car().steer_rad == doctest::Approx(0.1 * rig.model().spec().steering.rate_radps));
  rig.run(1, pedals(0, 0, 1));
  CHECK(rig.car().steer_rad == doctest::Approx(rig.model().spec().steering.lock_rad));
  CHECK(rig.car().place.offset_m > 1);
}

TEST_CASE("the automatic gearbox goes up through every gear once, and back down, in every car") {
  for (const char* name : car_names) {
    CAPTURE(name);
    Rig rig(flat_pad(), builtin_car(name), {.station_m = 100});
    const auto shifts_in = [&](float seconds, Input input) {
      std::size_t shifts = 0;
      for (const float end_s = rig.time_s() + seconds; rig.time_s() < end_s;) {
        const std::int32_t gear = rig.car().gear;
        rig.step(input);
        shifts += rig.car().gear != gear ? 1 : 0;
      }
      return shifts;
    };
    const std::size_t gears = rig.model().spec().gearbox.ratios.size();
    CHECK(shifts_in(50, pedals(1)) == gears - 1);
    CHECK(shifts_in(15, pedals(0, 1)) == gears - 1);
    CHECK(rig.car().gear == 1);
    CHECK(rig.speed_mps() < 1e-3F);
    CHECK(rpm(rig) == doctest::Approx(rig.model().spec().engine.idle_rpm).epsilon(0.05));
  }
}

TEST_CASE("reverse is selected by its button, and only at a crawl") {
  Rig rig = gt_at(10);
  rig.run(0.2F, pedals(0, 1).with(Button::reverse));
  CHECK(rig.car().gear == 1);
  rig.run(2, pedals(0, 1).with(Button::reverse));
  rig.run(2, pedals(0.5F).with(Button::reverse));
  CHECK(rig.car().gear == -1);
  CHECK(rig.car().body.velocity_mps.x < -3);
}

TEST_CASE("a held paddle shifts once, and not into a gear that would over-rev") {
  Rig rig = gt_at(45);
  REQUIRE(rig.car().gear == 3);
  press(rig, Button::shift_up);
  CHECK(rig.car().gear == 4);
  press(rig, Button::shift_down);
  press(rig, Button::shift_down);
  CHECK(rig.car().gear == 3);
}

TEST_CASE("the rev limiter holds the engine, in gear and out of it") {
  for (const bool clutch : {false, true}) {
    Rig rig = gt_at(10);
    rig.run(5, pedals(1).with(Button::manual).with(Button::clutch, clutch));
    CHECK(rpm(rig) == doctest::Approx(rig.model().spec().engine.limit_rpm).epsilon(0.002));
  }
}

TEST_CASE("the handbrake locks the rear wheels only, whatever ABS does") {
  Rig rig = gt_at(20);
  rig.run(0.6F, Input{}.with(Button::handbrake));
  CHECK(rig.car().wheels.spin_radps[0] > 40);
  CHECK(rig.car().wheels.spin_radps[2] == 0);
}

TEST_CASE("TCS holds the wheels near the car's speed on ice, unless the room forbids it") {
  for (const bool allowed : {true, false}) {
    Rig rig = gt_at(10, Surface::ice, {.tcs_allowed = allowed});
    rig.run(2, pedals(1));
    CHECK(rig.car().is(CarFlag::tcs_active) == allowed);
    CHECK((rig.car().wheels.slip.x[2] < 0.15F) == allowed);
  }
}

TEST_CASE(
    "a limited-slip differential pulls away with one wheel on the grass; an open one spins it") {
  const auto speed_mps = [](float preload_nm) {
    CarSpec car = builtin_car("gt");
    car.rear.diff_preload_nm = preload_nm;
    car.rear.diff_lock = 0;
    const TrackRef road =
        stadium({}, [](float) { return RoadSection{.half_width_m = 5, .run_off_m = 20}; });
    Rig rig(road, car, {.station_m = 100, .offset_m = 5, .speed_mps = 5});
    rig.run(1, [&] { return pedals(0.75F, 0, rig.steer_to(5)).with(Button::tcs_off); });
    return rig.speed_mps();
  };
  CHECK(speed_mps(1500) > speed_mps(0) + 1);
}

TEST_CASE("a slow hand on four keys laps the gt without leaving the road") {
  constexpr std::size_t reaction_ticks = 36;
  constexpr Tick ticks_per_key = 24;
  std::vector<std::string> warnings;
  const TrackRef circuit = *load_track("circuit", {}, warnings);
  Rig rig(circuit, builtin_car("gt"), {});
  const auto keys = [&] {
    const float station_m = rig.car().place.station_m;
    float allowed_mps = 100;
    for (int step = 0; step < 25; ++step) {
      const float ahead_m = 10.0F * static_cast<float>(step);
      const float curvature_per_m =
          abs(cross(section_at(*circuit, station_m + ahead_m).forward,
                    section_at(*circuit, station_m + ahead_m + 10).forward)) /
          10;
      allowed_mps = min(allowed_mps, sqrt(8 / max(curvature_per_m, 1e-4F) + 2 * 6 * ahead_m));
    }
    // As in most games, a held key turns the wheel less the faster the car goes.
    const float held = min(rig.steer_for(0.02F + 40 / square(max(rig.speed_mps(), 1))), 1);
    const float wanted = rig.steer_to(0);
    return pedals(rig.speed_mps() < allowed_mps - 1 ? 1 : 0,
                  rig.speed_mps() > allowed_mps + 1 ? 1 : 0,
                  abs(wanted) > held / 4 ? flip_sign(held, wanted) : 0);
  };

  std::deque<Input> on_the_way(reaction_ticks);
  float driven_m = 0;
  while (driven_m < circuit->length_m() && rig.time_s() < 150 &&
         !rig.car().is(CarFlag::off_track)) {
    on_the_way.push_back(rig.world.state.tick % ticks_per_key == 0 ? keys() : on_the_way.back());
    const float before_m = rig.car().place.station_m;
    rig.step(on_the_way.front());
    on_the_way.pop_front();
    driven_m += station_gap_m(*circuit, before_m, rig.car().place.station_m);
  }
  CHECK(driven_m >= circuit->length_m());
}

TEST_CASE("a tyre that shares its grip by an ellipse keeps its pull at no slip") {
  TyreSpec tyre = builtin_car("drift").front.tyre;
  tyre.formula.pvy1 = 0.04F;
  for (const float slip_ratio : {0.0F, 1e-4F}) {
    CHECK(steady_force_n(TyreModel::magic_formula, tyre, {1000, slip_ratio}).y ==
          doctest::Approx(40).epsilon(0.01));
  }
}

TEST_CASE("a blow from a barrier cuts the drive, and no shift brings it back sooner") {
  Rig rig(stadium({}, [](float) { return RoadSection{}; }), builtin_car("gt"), {100, 18, 0.15F, 50},
          {.damage = DamageMode::off});
  rig.run(0.3F, pedals(1));
  const float stall_s = rig.car().clutch_open_s;
  REQUIRE(stall_s > 1);
  const std::int32_t gear = rig.car().gear;
  rig.step(pedals(1).with(Button::manual).with(Button::shift_up));
  CHECK(rig.car().gear == gear + 1);
  CHECK(rig.car().clutch_open_s >= stall_s - tick_s);
}

TEST_CASE("the countdown holds a car that revs, and lets it go on the start tick") {
  Rig rig = gt_at(0, Surface::asphalt, {.start_tick = ticks_per_second});
  rig.run(1, pedals(1));
  CHECK(rig.speed_mps() < 1e-4F);
  CHECK(rpm(rig) > 8000);
  rig.run(0.5F, pedals(1));
  CHECK(rig.speed_mps() > 2);
}

TEST_CASE("a car whose numbers do not fit each other is refused by key") {
  const auto key_after = [](auto change) {
    CarSpec car = builtin_car("gt");
    change(car);
    return find_problem(car).value_or(CarProblem{}).key;
  };
  CHECK(key_after([](CarSpec&) {}).empty());
  CHECK(key_after([](CarSpec& car) { car.chassis.mass_kg = NAN; }) == "chassis.mass_kg");
  CHECK(key_after([](CarSpec& car) { car.chassis.cg_to_front_axle_m = 3; }) ==
        "chassis.cg_to_front_axle_m");
  CHECK(key_after([](CarSpec& car) { car.rear.bump_travel_m = 0.3F; }) == "rear.bump_travel_m");
  CHECK(key_after([](CarSpec& car) { car.engine.curve_nm.pop_back(); }) == "engine.curve_nm");
  CHECK(key_after([](CarSpec& car) { car.gearbox.ratios = {1, 2}; }) == "gearbox.ratios");
  CHECK(key_after([](CarSpec& car) { car.gearbox.ratios = {}; }) == "gearbox.ratios");
}

}  // namespace
}  // namespace chicane::lab
