// What the rules make of a pass that does not simply go in at the entry and out at the exit.
#include <doctest/doctest.h>

#include "shared/race/pit_rules.hpp"
#include "tests/pits/race_rig.hpp"

namespace chicane::test {
namespace {

using doctest::Approx;

void make_stop(RaceRig& rig) {
  rig.request = {.stop = true};
  rig.drive_to(rig.lane().box_station_m(0) + 5, in_pits_m);
  REQUIRE(rig.phase() == PitPhase::served);
}

void back_out(RaceRig& rig) {
  rig.drive_to(rig.lane().wall_from_m - 30, in_pits_m);
  REQUIRE(rig.phase() == PitPhase::on_track);
}

void back_in_by_exit(RaceRig& rig, float to_m) {
  rig.drive_to(rig.lane().wall_to_m + 10, on_road_m);
  rig.drive_to(rig.lane().wall_to_m + 50, in_pits_m);
  rig.drive_to(to_m, in_pits_m);
  REQUIRE(rig.phase() == PitPhase::in_lane);
}

void be_rescued(RaceRig& rig) {
  rig.run_dry();
  REQUIRE(rig.phase() == PitPhase::served);
}

TEST_CASE("a car that comes in by the exit and is rescued has made no stop, and owes the lane") {
  RaceRig rig(straight_lane);
  SUBCASE("just inside") {
    back_in_by_exit(rig, rig.lane().wall_to_m - 5);
  }
  SUBCASE("at its box") {
    back_in_by_exit(rig, rig.lane().box_station_m(0) + 10);
  }
  be_rescued(rig);
  rig.drive_lane();
  rig.drive_away();
  CHECK(rig.entry().stops == 0);
  CHECK(rig.entry().stops_owed == 2);
  CHECK(rig.penalty_s() == Approx(420 / (80 / 3.6)));
}

TEST_CASE("leaving the lane and coming back to be rescued makes no second stop of a pass") {
  RaceRig rig(straight_lane);
  make_stop(rig);
  SUBCASE("by the entry") {
    back_out(rig);
    rig.drive_to(rig.lane().box_station_m(0), in_pits_m);
  }
  SUBCASE("by the exit") {
    rig.drive_lane();
    rig.drive_to(rig.lane().wall_to_m - 5, in_pits_m);
  }
  be_rescued(rig);
  rig.drive_lane();
  rig.drive_away();
  CHECK(rig.entry().stops == 1);
  CHECK(rig.penalty_s() == 0);
}

TEST_CASE("a rescue is a stop only at the car's box, and begins a stint anywhere") {
  for (const auto& [past_box_m, stops] : {std::pair(-10.0F, 0U), {0, 1}, {100, 0}}) {
    CAPTURE(past_box_m);
    RaceRig rig(entry_in_bend);
    rig.drive_to(rig.lane().entry_m, on_road_m);
    rig.pace_mps = 4;
    rig.drive_to(rig.lane().box_station_m(0) + past_box_m, in_pits_m);
    be_rescued(rig);
    rig.drive_lane();
    rig.drive_away();
    CHECK(rig.entry().stops == stops);
    CHECK(rig.penalty_s() == 0);
    CHECK(rig.logbook.log().stops.size() == 1);
    REQUIRE(rig.logbook.log().stints.size() == 2);
    CHECK(rig.logbook.log().stints.back().first_lap == 2);
  }
}

TEST_CASE("a car that backs out after its stop pays for the lane, once, unless it drives it") {
  RaceRig rig(straight_lane);
  make_stop(rig);
  back_out(rig);
  double owed_s = rig.lane_s();
  SUBCASE("it drives the lane") {
    rig.drive_lane();
    owed_s = 0;
  }
  SUBCASE("it takes the road") {}
  SUBCASE("it is rescued, and backs out again") {
    rig.drive_to(rig.lane().wall_from_m + 5, in_pits_m);
    be_rescued(rig);
    back_out(rig);
  }
  SUBCASE("it takes the road, and looks in at the exit") {
    back_in_by_exit(rig, rig.lane().wall_to_m - 5);
    rig.drive_lane();
  }
  rig.drive_away();
  CHECK(rig.entry().stops == 1);
  CHECK(rig.penalty_s() == Approx(owed_s));
}

TEST_CASE("one length of the lane does not do for both a stop and a drive-through") {
  RaceRig rig(straight_lane);
  rig.order(EventKind::drive_through);
  make_stop(rig);
  back_out(rig);
  rig.drive_lane();
  CHECK(rig.entry().drive_throughs == 1);
}

TEST_CASE("a car that finishes before it has driven the lane pays for what its stop left out") {
  RaceRig rig(line_after_boxes);
  double owed_s = 0;
  SUBCASE("back in the lane") {
    make_stop(rig);
    back_out(rig);
    rig.drive_lane();
    owed_s = rig.lane().wall_to_m / rig.lane().limit_mps;
  }
  SUBCASE("on the road") {
    make_stop(rig);
    back_out(rig);
    rig.drive_away();
    owed_s = rig.lane_s();
  }
  SUBCASE("after a rescue, which is no stop") {
    rig.drive_to(-30, in_pits_m);
    be_rescued(rig);
    rig.drive_lane();
  }
  REQUIRE(rig.entry().status == RaceStatus::finished);
  CHECK(rig.shortcuts_s() == Approx(owed_s).epsilon(0.01));
}

TEST_CASE("the exit is free for a car that has driven the lane, however it wanders") {
  for (const float out_m : {on_verge_m, on_road_m}) {
    CAPTURE(out_m);
    RaceRig rig(exit_in_bend);
    rig.drive_lane();
    rig.drive_to(1040, out_m);
    rig.drive_to(1085, in_pits_m);
    rig.drive_away();
    CHECK(rig.penalty_s() == 0);
  }
}

TEST_CASE("the entry is free for a car that goes on to drive the lane, however it wanders") {
  RaceRig rig(entry_in_bend);
  rig.drive_to(1218, on_road_m);
  rig.drive_to(1265, in_pits_m);
  SUBCASE("back to the road") {
    rig.drive_to(1280, on_road_m);
  }
  SUBCASE("past the wall's end, and back") {
    rig.drive_to(1320, on_road_m);
    rig.drive_to(1280, on_road_m);
  }
  SUBCASE("into a reset") {
    rig.order(EventKind::reset);
  }
  rig.drive_lane();
  REQUIRE(rig.station_m() > rig.lane().wall_to_m);
  REQUIRE(is_in_pits(rig.world.track(), rig.car()));
  rig.drive_away();
  CHECK(rig.penalty_s() == 0);
}

TEST_CASE("a look into the lane does not excuse a cut over its entry or its exit") {
  SUBCASE("the entry") {
    RaceRig rig(entry_in_bend);
    rig.drive_to(1218, on_road_m);
    rig.drive_to(rig.lane().wall_from_m + 1, in_pits_m);
    back_out(rig);
    rig.drive_away();
    CHECK(rig.penalty_s() > 2);
  }
  SUBCASE("the exit") {
    RaceRig rig(exit_in_bend);
    back_in_by_exit(rig, rig.lane().wall_to_m - 1);
    rig.drive_to(1095, in_pits_m);
    rig.drive_away();
    CHECK(rig.penalty_s() > 0);
  }
}

TEST_CASE("a cut over the entry is paid for if the race ends just inside the lane") {
  RaceRig rig(line_after_bent_entry);
  rig.drive_to(-102, on_road_m);
  rig.drive_lane();
  REQUIRE(rig.entry().status == RaceStatus::finished);
  CHECK(rig.shortcuts_s() > 2);
}

}  // namespace
}  // namespace chicane::test
