// Where a pit lane may lie, and where one is fitted.
#include <doctest/doctest.h>

#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/physics/track/ground.hpp"
#include "shared/race/endurance_options.hpp"
#include "tests/pits/pit_rig.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"
#include "tests/support/real_data.hpp"
#include "tests/support/ring_track.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::test {
namespace {

using doctest::Approx;

lab::TrackRef loaded(std::string_view name) {
  ImportLog log;
  return must(load_track(name, {}, log));
}

std::string refusal(const lab::TrackRef& track, const PitLaneSpec& spec) {
  const Result<Track> laid = with_pit_lane(*track, spec);
  return laid ? "it fits" : laid.error().message;
}

/// A car follows the way through the fitted lane, stops in its box, and touches nothing.
void check_drivable(const lab::TrackRef& track) {
  const PitLaneSpec spec = must(fit_pit_lane(*track, max_seats));
  CHECK(spec.entry_m <= 0);
  CHECK(spec.exit_m >= 0);
  PitRig rig("gt", {}, with_strategy(spec), track, {.seats = 1});
  rig.place(0, {.station_m = rig.lane().entry_m - 5,
                .offset_m = pit_path_offset_m(rig.world.track(), rig.lane().entry_m - 5),
                .speed_mps = 8});
  bool touched = false;
  rig.run_until([&] { return rig.station_m() > rig.lane().exit_m; },
                [&] {
                  touched = touched || rig.car().is(CarFlag::hit_barrier);
                  return rig.through_lane({.stop = true, .tyres = Compound::hard});
                });
  CHECK_FALSE(touched);
  CHECK(rig.condition().compound == Compound::hard);
}

TEST_CASE("every built-in track, and a small ring, has a lane that a car can drive") {
  for (const std::string_view name : builtin_track_names()) {
    INFO(std::string(name));
    check_drivable(loaded(name));
  }
  for (const double radius_m : {30, 60, 200}) {
    CAPTURE(radius_m);
    check_drivable(must(track_from_text(ring_track_csv(radius_m), "ring.csv")));
  }
}

TEST_CASE("real circuits have a lane that a car can drive" * needs_real_data()) {
  for (const char* name :
       {"IMS.csv", "Monza.csv", "Norisring.csv", "Shanghai.csv", "Spa.csv", "Suzuka.csv",
        "LVMS_2d_centerline_banking.csv", "mount_panorama_bounds_3d.csv", "az-2016.geojson",
        "de-1927.geojson", "it-1922.geojson", "mc-1929.geojson"}) {
    INFO(std::string(name));
    if (const auto path = real_data(std::string("tracks/") + name)) {
      check_drivable(loaded(path->string()));
    }
  }
}

TEST_CASE("a long straight has a box for each of 64 seats, and a short lane shares its boxes") {
  const Track oval = *loaded("proving-ground");
  const Track laid = must(with_pit_lane(oval, must(fit_pit_lane(oval, 64))));
  const PitLane lane = laid.pit_lane().value_or(PitLane());
  REQUIRE(lane.box_count >= 64);
  CHECK(lane.box_station_m(63) - lane.box_station_m(0) == Approx(63 * 6));
  CHECK(lane.box_station_m(0) - lane.wall_from_m > 44);
  CHECK(lane.wall_to_m - lane.box_station_m(63) > 44);

  // 420 m of wall, less 45 m at each end.
  const PitRig rig("gt", {});
  CHECK(rig.lane().box_count == 55);
  CHECK(rig.lane().box_station_m(55) == rig.lane().box_station_m(0));
}

TEST_CASE("the pits keep clear of a road that is wider at the entry or the exit") {
  for (const float wide_at_m : {230.0F, 770.0F}) {
    const lab::TrackRef road = lab::stadium({}, [&](float distance_m) {
      return lab::RoadSection{.half_width_m = max(10 - abs(distance_m - wide_at_m) / 10, 6),
                              .run_off_m = 4};
    });
    const Track laid = must(with_pit_lane(*road, straight_lane));
    CHECK(pit_zone_at(laid, {.station_m = wide_at_m, .offset_m = -11.5F}) == PitZone::none);
  }
}

TEST_CASE("a lane is paved and has no kerb at its ends, and changes neither the road nor the id") {
  TrackSpec spec =
      lab::uniform_stadium({}, {.half_width_m = 6, .kerb_m = 1, .run_off_m = 2})->spec();
  for (TrackNode& node : spec.nodes) {
    node.left.run_off = node.right.run_off = Surface::grass;
  }
  const Track plain = must(Track::build(spec));
  const Track laid = must(with_pit_lane(plain, straight_lane));
  const auto ground = [](const Track& track, int station_m, float offset_m) {
    const CrossSection section = section_at(track, static_cast<float>(station_m));
    return ground_at(track, section.segment, place_on(section, offset_m));
  };
  for (int station_m = 201; station_m < 800; station_m += 3) {
    const float path_m = pit_path_offset_m(laid, static_cast<float>(station_m));
    CHECK(ground(laid, station_m, path_m).grip == 1);
    CHECK(ground(laid, station_m, path_m).clearance_m == 0);
    CHECK(section_at(laid, static_cast<float>(station_m)).right.barrier_m > 3 - path_m);
  }
  CHECK(section_at(laid, 500).right.barrier_m == 17);
  CHECK(section_at(laid, 500).left.barrier_m == 9);
  CHECK(section_at(laid, 190).right.barrier_m == 9);
  CHECK(ground(laid, 190, -8).grip == 0.5F);
  CHECK(ground(laid, 500, 8).grip == 0.5F);
  CHECK(run_off_at(laid, section_at(laid, 500).segment, false) == Surface::asphalt);
  CHECK(run_off_at(laid, section_at(laid, 500).segment, true) == Surface::grass);
  CHECK(track_id(laid.spec()) == track_id(spec));
  CHECK(section_at(without_pit_lane(laid), 500).right.barrier_m == 9);
}

TEST_CASE("a world lays its own lane, unless its track has it already") {
  const PitRig first("gt", {});
  const PitRig second("gt", {}, with_strategy(), first.world.scene.track);
  CHECK(second.world.scene.track == first.world.scene.track);
  const PitRig other("gt", {}, with_strategy({true, 200, 800}), first.world.scene.track);
  CHECK(section_at(other.world.track(), 500).right.barrier_m == 10);
  const lab::Rig sprint(first.world.scene.track, lab::builtin_car("gt"), {});
  CHECK_FALSE(sprint.world.track().pit_lane());

  Scene scene = first.world.scene;
  scene.settings.endurance = with_strategy({.entry_m = INT32_MIN, .exit_m = INT32_MAX});
  CHECK(make_world(scene).error().message == Contains("within a lap of the line"));
}

TEST_CASE("a lane that does not fit is refused with the cause") {
  CHECK(refusal(pit_road(), {false, 200, 800, 0}) == Contains("limit is 0 km/h"));
  CHECK(refusal(pit_road(), {false, 800, 200}) == Contains("its exit 80 to 1182 m after"));
  CHECK(refusal(pit_road(), {false, 200, 300}) == Contains("too short for a car to stop"));
  // Inside the bend of 100 m, the lane is 15% shorter.
  CHECK(refusal(pit_road(), {true, 1000, 1300, 80}) == Contains("as quick as the road"));
  CHECK(refusal(pit_road(), {false, 1000, 1300, 80}) == "it fits");

  const auto hairpins = lab::uniform_stadium({.radius_m = 12}, {.half_width_m = 6, .run_off_m = 3});
  CHECK(refusal(hairpins, {true, 200, 800}) == Contains("another stretch of road"));
  CHECK(refusal(hairpins, {false, 200, 800}) == "it fits");
  CHECK(refusal(hairpins, {false, 700, 1200}) == Contains("too tight"));
  const auto banked = lab::uniform_stadium({}, {.bank = -0.4F, .half_width_m = 6});
  CHECK(refusal(banked, straight_lane) == Contains("slopes by more than 33%"));
  const auto ice = lab::uniform_stadium({}, {.surface = Surface::ice, .half_width_m = 6});
  CHECK(refusal(ice, {false, 900, 1300}) == Contains("as quick as the road"));
}

TEST_CASE("where no lane fits, a session is refused with the cause and what to do") {
  const auto refused = [](const lab::TrackRef& track) {
    const Venue venue{track,
                      {std::make_shared<CarModel>(must(CarModel::build(lab::builtin_car("gt"))))}};
    must(plan_endurance(venue, {.fuel_rate = 1, .pit_lane = false}, 8, {}));
    return plan_endurance(venue, {.fuel_rate = 1}, 8, {}).error().message;
  };
  const std::string banked = refused(lab::uniform_stadium({}, {.bank = -0.4F, .half_width_m = 6}));
  CHECK(banked == Contains("on the left, the ground at"));
  CHECK(banked == Contains("--track-pit-entry-m"));
  CHECK(refused(must(track_from_text(ring_track_csv(20), "ring.csv"))) ==
        Contains("too short for a pit lane"));
}

TEST_CASE("under the slowest safety car, the shortest way through any lane that fits loses time") {
  const lab::TrackRef track = loaded("circuit");
  int fitting = 0;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + seed_count(100); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto entry_m = static_cast<std::int32_t>(random.between(-track->length_m(), 0));
    const PitLaneSpec spec{chance(random, 0.5F), entry_m,
                           entry_m + static_cast<std::int32_t>(random.between(100, 700)), 60};
    const Result<Track> laid = with_pit_lane(*track, spec);
    if (!laid) {
      continue;
    }
    ++fitting;
    const PitLane lane = laid->pit_lane().value_or(PitLane());
    double lost_s = 0;
    for (std::int32_t metre = spec.entry_m; metre < spec.exit_m; ++metre) {
      const auto station_m = static_cast<float>(metre);
      const CrossSection from = section_at(*laid, station_m);
      const CrossSection to = section_at(*laid, station_m + 1);
      const auto step_m = [&](float offset_m) {
        return length(displacement(place_on(from, offset_m), place_on(to, offset_m)));
      };
      const bool is_walled = station_m >= lane.wall_from_m && station_m < lane.wall_to_m;
      const float far_m = (spec.on_left ? from.left : from.right).barrier_m - 1;
      lost_s += min(step_m(is_walled ? lane.wall_m : 0), step_m(lane.side * far_m)) /
                    (is_walled ? 60 / 3.6 : 75 / 3.6) -
                step_m(0) / (75 / 3.6);
    }
    CHECK(lost_s > 0);
  }
  CHECK(fitting > 10);
}

}  // namespace
}  // namespace chicane::test
