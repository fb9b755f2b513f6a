#include <algorithm>
#include <cmath>
#include <vector>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/bots/sensors/nearby_cars.hpp"
#include "shared/bots/sensors/road_survey.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/world/spawn.hpp"
#include "tests/support/must.hpp"
#include "tests/support/ring_track.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::test {
namespace {

constexpr float sensed_ring_m = 100;

/// An anticlockwise circle, 14 m wide, or else a built-in track.
World sensed_world(std::uint32_t seats, std::string_view builtin = {}) {
  std::vector<std::string> warnings;
  return must(
      make_world({must(builtin.empty() ? track_from_text(ring_track_csv(sensed_ring_m), "r.csv")
                                       : load_track(builtin, {}, warnings)),
                  {must(load_car("gt", warnings))},
                  {.seats = seats}}));
}

Bearings bearings_at(World& world, const Placement& placement) {
  spawn(world, 0, 0, placement);
  return take_bearings(world.track(), world.state.cars[0]);
}

/// Every SIMD path must give them, also in the company of other cars.
std::vector<float> ranges_of(const World& world, const Bearings& car,
                             const std::vector<float>& angles_rad) {
  const RoadEdges edges(world.track());
  const RangeFinders finders = must(RangeFinders::aim(angles_rad));
  ForEachRay found_m{};
  finders.measure(edges, {&car, 1}, SimdPath::scalar, {&found_m, 1});
  for (const SimdPath path : available_simd_paths()) {
    const std::array cars{Bearings{.left_edge_m = -1}, car, car};
    std::array<ForEachRay, cars.size()> each_m{{{1}, {1}, {1}}};
    finders.measure(edges, cars, path, each_m);
    CHECK(each_m == std::array{ForEachRay{}, found_m, found_m});
  }
  const std::span unused_m = std::span(found_m).subspan(angles_rad.size());
  CHECK(std::ranges::count(unused_m, 0) == std::ssize(unused_m));
  return {found_m.begin(), found_m.end() - std::ssize(unused_m)};
}

/// Creeps along a ray, and asks the track at each step whether it is still on the road.
float march_m(const World& world, float angle_rad, float stride_m) {
  const CarState& car = world.state.cars[0];
  const float yaw = yaw_rad(car.body.orientation) + angle_rad;
  TrackPoint point = car.place;
  for (int strides = 0; static_cast<float>(strides) * stride_m < sensor_range_m; ++strides) {
    const float gone_m = static_cast<float>(strides) * stride_m;
    const Vec3 along_m{std::cos(yaw) * gone_m, std::sin(yaw) * gone_m, 0};
    point = locate(world.track(), point.segment, displaced(car.body.position_m, along_m));
    const CrossSection section = section_at(world.track(), point.station_m);
    if (point.offset_m > section.left.road_m || -point.offset_m > section.right.road_m) {
      return gone_m;
    }
  }
  return sensor_range_m;
}

TEST_CASE("bearings are positive to the left") {
  World world = sensed_world(1);
  const Bearings car =
      bearings_at(world, {.station_m = 50, .offset_m = 3.5F, .heading_rad = 0.3F, .speed_mps = 20});
  CHECK(abs(car.heading_rad - 0.3F) < 0.002F);
  CHECK(abs(car.track_position() - 0.5F) < 0.01F);
  CHECK(abs(car.left_edge_m - 3.5F) < 0.05F);
  CHECK(abs(car.velocity_mps.x - 20) < 0.01F);
}

TEST_CASE("on a ring, range finders measure chords of its two circles") {
  World world = sensed_world(1);
  const float chord_m = std::sqrt(square(sensed_ring_m + 7) - square(sensed_ring_m - 2));
  // The first of these is on a node, and on the start line.
  for (const float station_m : {0.0F, 0.01F, 101.3F, -0.01F}) {
    CAPTURE(station_m);
    const Bearings car = bearings_at(world, {.station_m = station_m, .offset_m = 2});
    const std::vector<float> found_m = ranges_of(world, car, {0, pi / 2, pi, -pi / 2});
    CHECK(abs(found_m[0] - chord_m) < 0.15F);
    CHECK(abs(found_m[1] - 5) < 0.05F);
    CHECK(abs(found_m[2] - chord_m) < 0.15F);
    CHECK(abs(found_m[3] - 9) < 0.05F);
  }
  CHECK(ranges_of(world, bearings_at(world, {.offset_m = 7.5F}), {0, 1}) == std::vector{0.F, 0.F});
}

TEST_CASE("range finders agree with a march along each ray, whichever way the car points") {
  constexpr float stride_m = 0.05F;
  World world = sensed_world(1, "circuit");
  Random random(9);
  int unlimited = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Bearings car =
        bearings_at(world, {.station_m = random.between(0, world.track().length_m()),
                            .offset_m = random.between(-4, 4),
                            .heading_rad = trial % 2 == 0 ? 0 : random.between(-pi, pi)});
    std::vector<float> angles_rad{0};
    while (chance(random, 0.85F) && angles_rad.size() < max_range_finders) {
      angles_rad.push_back(random.between(-pi, pi));
    }
    const std::vector<float> found_m = ranges_of(world, car, angles_rad);
    for (std::size_t i = 0; i < angles_rad.size(); ++i) {
      CAPTURE(trial);
      CAPTURE(angles_rad[i]);
      // A ray that grazes the edge turns a millimetre across into many along.
      CHECK(abs(found_m[i] - march_m(world, angles_rad[i], stride_m)) <
            2 * stride_m + 0.005F * found_m[i]);
      unlimited += found_m[i] == sensor_range_m ? 1 : 0;
    }
  }
  CHECK(unlimited > 0);
}

TEST_CASE("rays that point straight across the road agree with the car's place on it") {
  World world = sensed_world(1, "circuit");
  Random random(5);
  for (int trial = 0; trial < 300; ++trial) {
    const Bearings car =
        bearings_at(world, {.station_m = random.between(0, world.track().length_m()),
                            .offset_m = random.between(-4, 4)});
    const std::vector<float> found_m =
        ranges_of(world, car, {pi / 2 - car.heading_rad, -pi / 2 - car.heading_rad});
    CAPTURE(trial);
    CHECK(abs(found_m[0] - car.left_edge_m) < 0.001F);
    CHECK(abs(found_m[1] - car.right_edge_m) < 0.001F);
  }
}

TEST_CASE("range finders refuse too many angles, and those that are none") {
  CHECK_FALSE(RangeFinders::aim(std::vector<float>(max_range_finders + 1)));
  CHECK_FALSE(RangeFinders::aim(std::vector{3.2F}));
  CHECK_FALSE(RangeFinders::aim(std::vector{std::nanf("")}));
}

TEST_CASE("the road ahead on a ring is an arc, across the start line and for more than a lap") {
  World world = sensed_world(1);
  const Bearings car = bearings_at(world, {.station_m = -30, .offset_m = 2});
  const std::vector<float> distances_m{0, 20, 150, 1000, 40};
  const RoadPoints points = RoadProfile(world.track()).look_ahead(car, distances_m);
  CHECK(points.width_m[distances_m.size()] == 0);
  for (std::size_t i = 0; i < distances_m.size(); ++i) {
    CAPTURE(distances_m[i]);
    const float turn_rad = distances_m[i] / sensed_ring_m;
    const Vec2 expected_m{sensed_ring_m * std::sin(turn_rad),
                          sensed_ring_m * (1 - std::cos(turn_rad)) - 2};
    CHECK(length(Vec2{points.x_m[i], points.y_m[i]} - expected_m) < 0.3F);
    CHECK(abs(points.curvature_per_m[i] * sensed_ring_m - 1) < 0.05F);
    CHECK(abs(points.width_m[i] - 14) < 0.02F);
  }
}

TEST_CASE("the road ahead lies midway between edges that are uneven and change") {
  std::string csv = "x_m,y_m,w_tr_right_m,w_tr_left_m\n";
  for (int point = 0; point < 40; ++point) {
    const float turn_rad = static_cast<float>(point) * pi / 20;
    csv += fmt::format("{},{},{},{}\n", 90 * std::cos(turn_rad), 60 * std::sin(turn_rad),
                       3 + point % 2, 7 + 3 * std::sin(5 * turn_rad));
  }
  World world = sensed_world(1);
  world = must(make_world({must(track_from_text(csv, "uneven.csv")), world.scene.models}));
  const Track& track = world.track();
  const RoadProfile profile(track);
  Random random(4);
  for (int trial = 0; trial < 500; ++trial) {
    const Bearings car = bearings_at(world, {.station_m = random.between(0, track.length_m()),
                                             .heading_rad = random.between(-pi, pi)});
    const float ahead_m = random.between(0, max_look_ahead_m);
    const RoadPoints points = profile.look_ahead(car, {&ahead_m, 1});
    const Vec2 sight_m =
        car.position_m + car.nose * points.x_m[0] + left_of(car.nose) * points.y_m[0];
    const CrossSection section = section_at(track, car.place.station_m + ahead_m);
    const Position middle_m = place_on(section, (section.left.road_m - section.right.road_m) / 2);
    CAPTURE(trial);
    CHECK(length(sight_m - plan(vector_cast<float>(middle_m))) < 0.005F);
    CHECK(abs(points.width_m[0] - (section.left.road_m + section.right.road_m)) < 0.001F);
  }
}

TEST_CASE("nearby cars come nearest first, without those that are far along the road") {
  World world = sensed_world(6);
  spawn(world, 1, 0, {.station_m = 40});
  spawn(world, 2, 0, {.station_m = -10, .speed_mps = 30});
  spawn(world, 3, 0, {.station_m = 250});  // 190 m away, across the infield.
  spawn(world, 5, 0, {.offset_m = 4});
  const Bearings car = bearings_at(world, {.speed_mps = 10});

  std::array<NearbyCar, 6> room{};
  const std::span<const NearbyCar> found = find_nearby_cars(world, 0, car, room);
  REQUIRE(found.size() == 3);
  CHECK(std::vector{found[0].seat, found[1].seat, found[2].seat} == std::vector{5U, 2U, 1U});
  CHECK(length(found[0].position_m - Vec2{0, 4}) < 0.05F);
  CHECK(length(found[1].position_m - Vec2{-9.98F, 0.5F}) < 0.05F);
  CHECK(length(found[1].velocity_mps - Vec2{19.85F, -3}) < 0.05F);

  const std::span<const NearbyCar> nearest = find_nearby_cars(world, 0, car, {room.data(), 1});
  REQUIRE(nearest.size() == 1);
  CHECK(nearest[0].seat == 5);
}

}  // namespace
}  // namespace chicane::test
