// The entry and the exit are free only for a car that takes the lane between them.
#include <doctest/doctest.h>

#include "tests/pits/race_rig.hpp"

namespace chicane::test {
namespace {

/// The largest penalty that the standings show for a car that leaves the road's inner edge at one
/// station, keeps 11 m from the centre line, and is back at another.
Microseconds penalty_for_trip(const PitLaneSpec& lane, float from_m, float to_m) {
  constexpr float step_m = 0.1F;

  PitRig rig("gt", {.station_m = from_m}, with_strategy(lane),
             lab::uniform_stadium({}, {.half_width_m = 6, .run_off_m = 10}), {.seats = 1});
  Race race(rig.world.scene, {.laps = 3});
  race.restart(rig.world, race.settings());
  Microseconds most_us = 0;
  for (int step = 0; step < static_cast<int>((to_m - from_m) / step_m); ++step) {
    const float at_m = from_m + step_m * static_cast<float>(step);
    const float offset_m = min(5 + min(at_m - from_m, to_m - at_m) / 2, 11);
    spawn(rig.world, 0, 0, {.station_m = at_m, .offset_m = offset_m}, rig.condition());
    run_pit_stops(rig.world, rig.frame);
    rig.car().mark(CarFlag::off_track, offset_m > 7);
    ++rig.world.state.tick;
    race.observe(rig.world, rig.frame);
    most_us = std::max(most_us, race.standings(rig.world).front().penalty_us);
  }
  return most_us;
}

TEST_CASE("cutting a bend over the lane's entry or exit is a shortcut") {
  CHECK(penalty_for_trip(entry_in_bend, 1222, 1305) > 5'000'000);
  CHECK(penalty_for_trip(exit_in_bend, 1015, 1098) > 5'000'000);
}

TEST_CASE("a pass through the lane pays only for what it cuts before the entry") {
  CHECK(penalty_for_trip(entry_in_bend, 1222, 1818) == 0);
  CHECK(penalty_for_trip(exit_in_bend, 502, 1098) == 0);
  // 96 m off the road take 12 s at a crawl, and it took 4 s.
  CHECK(penalty_for_trip(entry_in_bend, 1120, 1818) == doctest::Approx(8e6).epsilon(0.05));
}

}  // namespace
}  // namespace chicane::test
