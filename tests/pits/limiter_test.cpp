#include <doctest/doctest.h>

#include "shared/race/endurance_options.hpp"
#include "tests/pits/pit_rig.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

using doctest::Approx;

constexpr Input flat_out = Input{.throttle = full_pedal}.with(Button::boost).with(Button::drs);

void call_safety_car(PitRig& rig) {
  rig.frame.events = {{.kind = EventKind::safety_car_out}};
}

TEST_CASE("the limiter holds every car within 2% of the lane's limit, uphill and downhill too") {
  for (const float rise : {0.0F, 0.08F, -0.08F}) {
    const lab::TrackRef road = lab::stadium({}, [&](float distance_m) {
      return lab::RoadSection{.height_m = rise * max(min(distance_m, 4 * (1000 - distance_m)), 0),
                              .half_width_m = 6};
    });
    for (const char* name : lab::car_names) {
      CAPTURE(rise);
      INFO(std::string(name));
      PitRig rig(name, {.station_m = 291, .offset_m = fast_lane_m}, with_strategy(), road);
      float fastest_mps = 0;
      rig.run_until([&] { return rig.station_m() > 700; },
                    [&] {
                      fastest_mps = max(fastest_mps, rig.speed_mps());
                      return flat_out;
                    });
      CHECK(fastest_mps < 1.015F * 80 / 3.6F);
      CHECK(rig.speed_mps() > 0.98F * 80 / 3.6F);
    }
  }
}

TEST_CASE("a car that comes in too fast is slowed, and the road beside the lane has no limit") {
  PitRig rig("formula", {.station_m = 285, .offset_m = fast_lane_m, .speed_mps = 50});
  rig.place(1, {.station_m = 285, .offset_m = -5, .speed_mps = 50});
  rig.frame.inputs[1] = flat_out;
  rig.run(4.5F, flat_out);
  CHECK(speed_limit_mps(rig.world, rig.car()).value_or(0) == Approx(80 / 3.6));
  CHECK(rig.speed_mps() == Approx(80 / 3.6).epsilon(0.02));
  CHECK_FALSE(speed_limit_mps(rig.world, rig.car(1)));
  CHECK(rig.speed_mps(1) > 60);
}

TEST_CASE("the safety car's limit holds from five seconds after its call until it ends") {
  for (const char* name : lab::car_names) {
    INFO(std::string(name));
    PitRig rig(name, {.speed_mps = 30});
    call_safety_car(rig);
    rig.run(4.9F, flat_out);
    CHECK(rig.speed_mps() > 38);
    rig.run(9, flat_out);
    CHECK(rig.speed_mps() == Approx(100 / 3.6).epsilon(0.02));
    rig.frame.events = {{.kind = EventKind::safety_car_in}};
    rig.run(2, flat_out);
    CHECK(rig.speed_mps() > 32);
  }
}

TEST_CASE("under a safety car that is slower than the lane's limit, the lane is slower still") {
  Endurance endurance = with_strategy();
  endurance.safety_car_kph = 60;
  PitRig rig("gt", {.station_m = 291, .offset_m = fast_lane_m}, endurance);
  call_safety_car(rig);
  rig.run(10, flat_out);
  CHECK(rig.speed_mps() == Approx(48 / 3.6).epsilon(0.03));
}

TEST_CASE("the safety car's limit is lower on a slower track, and is checked") {
  const auto limit_kph = [](const lab::Stadium& size) {
    const Venue venue{lab::uniform_stadium(size, {.half_width_m = 6}),
                      {std::make_shared<CarModel>(must(CarModel::build(lab::builtin_car("gt"))))}};
    return must(plan_endurance(venue, {.flags = true}, 1, {})).value_or(Endurance()).safety_car_kph;
  };
  // At 1 g a circle of 40 m is taken at 71 km/h, and a lap at 51 km/h is 1.4 times as long.
  CHECK(limit_kph({.straight_m = 4, .radius_m = 40}) == 50);
  CHECK(limit_kph({.straight_m = 1000, .radius_m = 100}) > 100);

  Endurance endurance = with_strategy();
  endurance.safety_car_kph = 0;
  CHECK(check(endurance).error().message == Contains("safety car's limit is 0 km/h"));
}

}  // namespace
}  // namespace chicane::test
