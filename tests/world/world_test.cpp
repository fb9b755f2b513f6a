#include <cmath>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/physics/track/ground.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/physics/world/state_fields.hpp"
#include "shared/tools/lab/rig.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/track_from_text.hpp"
#include "tests/world/allocations.hpp"

namespace chicane::lab {
namespace {

using test::Contains;

/// Cars that run into each other and into the barriers within three seconds.
Rig about_to_crash(std::uint32_t seats) {
  Rig rig(stadium({}, [](float) { return RoadSection{.half_width_m = 6}; }), builtin_car("formula"),
          {300, 0, 1.2F, 30}, {.seats = seats});
  for (std::uint32_t seat = 1; seat < seats; ++seat) {
    rig.place(seat,
              {290 - 7.0F * static_cast<float>(seat), seat % 2 == 0 ? 2.0F : -2.0F, 0.1F, 60});
  }
  return rig;
}

/// Its straights cross at the origin, a quarter and three quarters of the way round.
TrackRef figure_of_eight(double origin_m) {
  std::string csv = "x_m,y_m,w_tr_right_m,w_tr_left_m\n";
  for (int i = 0; i < 400; ++i) {
    const double angle = i * (2 * M_PI / 400);
    csv += fmt::format("{:.3f},{:.3f},6,6\n", origin_m + 300 * std::cos(angle),
                       origin_m + 150 * std::sin(2 * angle));
  }
  return *test::track_from_text(csv, "eight.csv");
}

bool same_bits(const CarState& a, const CarState& b) {
  return state_bytes(std::span(&a, 1)) == state_bytes(std::span(&b, 1));
}

TEST_CASE("a tick, its hash and a restore allocate nothing, through crashes, joins and resets") {
  Rig rig = about_to_crash(max_seats / 2);
  const Frame events{rig.frame.inputs,
                     {{EventKind::leave, 3}, {EventKind::join, 3, 0, 5}, {EventKind::reset, 4}}};
  const std::size_t before_copy = test::allocations();
  WorldState snapshot = rig.world.state;
  const std::size_t before = test::allocations();
  REQUIRE(before > before_copy);

  std::uint64_t hash = 0;
  for (int tick = 0; tick < 1000; ++tick) {
    step(rig.world, tick % 400 == 0 ? events : rig.frame);
    hash = state_hash(rig.world.state, hash);
    snapshot = rig.world.state;
    rig.world.state = snapshot;
  }
  CHECK(test::allocations() == before);
  CHECK(rig.world.state.debris_made > 0);
}

TEST_CASE("a car's bits depend neither on its lane nor on the car beside it in the vector") {
  const TrackRef road = stadium({}, [](float distance_m) {
    return RoadSection{.roughness_m = distance_m > 500 ? 0.05F : 0,
                       .half_width_m = 6,
                       .kerb_m = 1,
                       .run_off_m = 20};
  });
  const Placement start{.station_m = 100, .speed_mps = 20};
  Rig alone(road, builtin_car("gt"), start);
  alone.run(3, pedals(1, 0, 0.02F));
  for (const SimdPath path : available_simd_paths()) {
    for (const std::uint32_t seat : {0U, 1U}) {
      // The other car is at rest on a rough kerb, so it takes each branch that this one skips.
      Rig pair(road, builtin_car("gt"), {}, {.seats = 2});
      pair.world.simd_path = path;
      pair.place(seat, start);
      pair.place(1 - seat, {.station_m = 700, .offset_m = 6});
      pair.frame.inputs[seat] = pedals(1, 0, 0.02F);
      pair.run(3, Input(pair.frame.inputs[0]));
      CHECK(same_bits(pair.car(seat), alone.car()));
    }
  }
}

TEST_CASE("the listed fields are the whole state, in the order of memory") {
  const auto covers = []<class T>(T item) {
    std::size_t offset = 0;
    for_each_number(item, [&](std::string_view, auto& number) {
      CHECK(reinterpret_cast<char*>(&number) - reinterpret_cast<char*>(&item) == offset);
      offset += sizeof number;
    });
    CHECK(offset == sizeof(T));
  };
  covers(CarState{});
  covers(Debris{});
}

TEST_CASE("the hash changes with every byte of the state, with the tick, and with the chain") {
  Rig rig = about_to_crash(2);
  rig.run(2, coast);
  WorldState& state = rig.world.state;
  REQUIRE(state.debris_count() > 0);
  const std::uint64_t hash = state_hash(state);
  const auto flip_each = [&](auto& item) {
    for (std::byte& byte : std::as_writable_bytes(std::span(&item, 1))) {
      byte ^= std::byte{1};
      CHECK(state_hash(state) != hash);
      byte ^= std::byte{1};
    }
  };
  flip_each(state.cars.back());
  flip_each(state.debris.front());
  flip_each(state.tick);
  CHECK(state_hash(state, 1) != hash);
}

TEST_CASE("a snapshot that is cut, or is not of this world, is refused with the cause") {
  const Rig rig = about_to_crash(2);
  const Scene& scene = rig.world.scene;
  const auto refusal = [&](auto change) {
    WorldState state = rig.world.state;
    change(state);
    const Result<WorldState> loaded = load_snapshot(scene, save_snapshot(state));
    return loaded ? "" : loaded.error().message;
  };
  CHECK(refusal([](WorldState&) {}).empty());
  CHECK(refusal([](WorldState& state) { state.cars.pop_back(); }) == Contains("bytes of cars"));
  CHECK(refusal([](WorldState& state) { state.cars[0].body.velocity_mps.x = NAN; }) ==
        Contains("velocity_mps"));
  CHECK(refusal([](WorldState& state) { state.cars[0].gear = 11; }) == Contains("does not fit"));
  CHECK(refusal([](WorldState& state) { state.cars[0].model = 1; }) == Contains("does not fit"));
  CHECK(refusal([](WorldState& state) { state.cars[0].wheel_segments[3] = 1'000'000; }) ==
        Contains("does not fit"));
  const Bytes bytes = save_snapshot(rig.world.state);
  CHECK(load_snapshot(scene, ByteView(bytes).first(bytes.size() / 2)).error().message ==
        Contains("damaged"));
}

TEST_CASE("a world is of a known physics revision, and takes no snapshot of another") {
  const Rig rig = about_to_crash(1);
  for (const std::uint32_t revision : {0U, newest_physics_revision + 1}) {
    Scene other = rig.world.scene;
    other.settings.revision = revision;
    const Result<World> world = make_world(other);
    REQUIRE_FALSE(world);
    CHECK(world.error().message == Contains("the physics revision is"));
    const Result<WorldState> state = load_snapshot(other, save_snapshot(rig.world.state));
    REQUIRE_FALSE(state);
    CHECK(state.error().message == Contains("the snapshot is of physics revision"));
  }
}

TEST_CASE("a frame from outside that does not fit the world is refused") {
  const Rig rig = about_to_crash(2);
  const Scene& scene = rig.world.scene;
  CHECK(check_frame(scene, rig.frame));
  CHECK_FALSE(check_frame(scene, {{Input{}}}));
  CHECK_FALSE(check_frame(scene, {{Input{}, Input{.steer = 2048}}}));
  CHECK_FALSE(check_frame(scene, {rig.frame.inputs, {{.seat = 2}}}));
  CHECK_FALSE(check_frame(scene, {rig.frame.inputs, {{.model = 1}}}));
}

TEST_CASE("a full grid stands still behind the line, and no two cars touch") {
  Rig rig(stadium({}, [](float) { return RoadSection{.half_width_m = 5}; }), builtin_car("formula"),
          {}, {.seats = max_seats});
  for (std::uint8_t seat = 0; seat < max_seats; ++seat) {
    rig.frame.events.push_back({EventKind::join, seat, 0, seat});
  }
  rig.run(1, coast);
  float ahead_m = rig.world.track().length_m();
  for (const CarState& car : rig.world.state.cars) {
    CHECK(car.place.station_m < ahead_m);
    CHECK(car.flags == static_cast<std::uint32_t>(CarFlag::present));
    CHECK(length(car.body.velocity_mps) < 1e-3F);
    ahead_m = car.place.station_m;
  }
}

TEST_CASE("a reset rights a car on the centre line, gains no ground, and repairs nothing") {
  Rig rig = about_to_crash(1);
  rig.run(3, coast);
  rig.car().body.orientation = rotation_about({1, 0, 0}, pi);
  const CarState wreck = rig.car();
  REQUIRE(wreck.damage.lost_parts != 0);
  rig.frame.events = {{EventKind::reset}};
  rig.step(coast);
  CHECK(axes_of(rig.car().body.orientation).up.z > 0.99F);
  CHECK(abs(rig.car().place.offset_m) < 0.01F);
  CHECK(rig.car().place.station_m <= wreck.place.station_m);
  CHECK(rig.car().damage.lost_parts == wreck.damage.lost_parts);
}

TEST_CASE("a ghost just ahead gives no slipstream and cannot be hit, where a rival does both") {
  const Placement own{.station_m = 100, .speed_mps = 50};
  const Placement ahead{.station_m = 110, .speed_mps = 40};
  Rig alone(flat_pad(), builtin_car("gt"), own, {.seats = 2});
  Rig haunted = alone;
  Rig raced = alone;
  raced.place(1, ahead);
  // A ghost is a world of its own, on the same track and with the same car.
  Rig ghost = alone;
  ghost.place(0, ahead);
  alone.run(2, coast);
  raced.run(2, coast);
  haunted.run(2, [&] {
    ghost.step(coast);
    return coast;
  });
  CHECK(haunted.car().place.station_m > ghost.car().place.station_m);
  CHECK(same_bits(haunted.car(), alone.car()));
  CHECK(raced.car().place.station_m < raced.car(1).place.station_m);
  CHECK(raced.car().wake > 0);
}

TEST_CASE("a car that lands hard, on a seam or between two, stays above the ground") {
  const TrackRef road = stadium({}, [](float distance_m) {
    return RoadSection{.height_m = sin(distance_m / 20), .bank = 0.2F};
  });
  for (const char* name : car_names) {
    for (const float station_m : {0.0F, 100.0F, 100.7F}) {
      Rig rig(road, builtin_car(name), {.station_m = station_m});
      rig.car().body.position_m.z += 2;
      rig.car().body.velocity_mps.z = -60;
      float lowest_m = 2;
      rig.run(2, [&] {
        lowest_m =
            min(ground_at(*road, rig.car().place.segment, rig.car().body.position_m).clearance_m,
                lowest_m);
        return coast;
      });
      CHECK(lowest_m > -0.9F * rig.model().hull().low_m.z);
    }
  }
}

TEST_CASE("a car leaves a wall, or a parked car, no faster than it came") {
  constexpr std::uint64_t seed = 9;
  CAPTURE(seed);
  Random random(seed);
  Rig rig = about_to_crash(2);
  for (int trial = 0; trial < 100; ++trial) {
    const float speed_mps = random.between(10, 130);
    const bool wall = trial % 2 == 0;
    rig.place(0, {300, wall ? 3 : random.between(-1.5F, 1.5F),
                  wall ? random.between(0.4F, 2.7F) : 0, speed_mps});
    rig.place(1, {wall ? 600.0F : 306.0F, 0, random.between(0, pi)});
    bool hit = false;
    float fastest_mps = 0;
    rig.run(1, [&] {
      hit = hit || rig.car().is(wall ? CarFlag::hit_barrier : CarFlag::hit_car);
      fastest_mps = max(fastest_mps, max(rig.speed_mps(0), rig.speed_mps(1)));
      return coast;
    });
    CHECK(hit);
    CHECK(fastest_mps <= speed_mps * 1.0001F);
  }
}

TEST_CASE("cars on the two roads of a crossing pass through each other's place untouched") {
  const TrackRef eight = figure_of_eight(0);
  const float quarter_m = eight->length_m() / 4;
  Rig rig(eight, builtin_car("gt"), {quarter_m - 20, 0, 0, 20}, {.seats = 2});
  rig.place(1, {3 * quarter_m - 20, 0, 0, 20});
  double nearest_m = 100;
  rig.run(2, [&] {
    nearest_m = min(nearest_m, length(rig.car().body.position_m - rig.car(1).body.position_m));
    CHECK(rig.car().flags == static_cast<std::uint32_t>(CarFlag::present));
    CHECK(rig.car().wake == 0);
    return coast;
  });
  CHECK(nearest_m < 1);
}

TEST_CASE("a track millions of metres from the origin gives the same lap as at the origin") {
  const auto lap = [](double origin_m) {
    Rig rig(figure_of_eight(origin_m), builtin_car("gt"), {.speed_mps = 20});
    rig.run(rig.world.track().length_m() / 20, [&] { return rig.cruise(20, rig.steer_to(0)); });
    return state_hash(rig.world.state);
  };
  CHECK(lap(5'000'000) == lap(0));
}

TEST_CASE("a car can creep at a millimetre a second far from the origin") {
  CarSpec car = without_losses(builtin_car("gt"));
  car.rear.toe_rad = 0;
  Rig rig(flat_pad(), car, {.station_m = 14'000, .speed_mps = 0.001F});
  const double start_m = rig.car().body.position_m.x;
  rig.run(10, coast);
  CHECK(1000 * (rig.car().body.position_m.x - start_m) == doctest::Approx(10).epsilon(0.02));
}

TEST_CASE("nothing in a car at rest decays into the slow denormal range") {
  for (const char* name : car_names) {
    Rig rig(flat_pad(), builtin_car(name), {.station_m = 100, .speed_mps = 10});
    rig.run(120, pedals(0, 1, 0.3F));
    for_each_number(rig.car(), [](std::string_view field, auto number) {
      if constexpr (std::is_floating_point_v<decltype(number)>) {
        CHECK_MESSAGE((number == 0 || std::abs(number) > 1e-12), std::string(field));
      }
    });
  }
}

}  // namespace
}  // namespace chicane::lab
