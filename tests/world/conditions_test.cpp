// Physics revision 2: grip and ballast.
#include <cmath>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/physics/world/state_fields.hpp"
#include "shared/race/heat.hpp"
#include "shared/tools/lab/rig.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"
#include "tests/world/allocations.hpp"

namespace chicane::lab {
namespace {

using doctest::Approx;
using test::must;

constexpr std::array car_names{"gt", "formula", "hyper", "drift", "rally"};
constexpr Input braking{.brake = full_pedal};
constexpr Input coasting = Input().with(Button::clutch);

Rig laden_rig(const CarSpec& spec, const Placement& placement, float ballast_kg, float grip = 1) {
  Rig rig(flat_pad(), spec, placement, {.seats = 2, .revision = 2, .grip = grip});
  spawn(rig.world, 0, 0, placement, {.ballast_kg = ballast_kg});
  return rig;
}

Bytes bits_of_cars(const World& world) {
  return state_bytes(std::span(world.state.cars));
}

TEST_CASE("a car stands on its weight and its ballast's, and sinks by Hooke's law") {
  for (const char* name : car_names) {
    CAPTURE(name);
    const CarSpec spec = builtin_car(name);
    Rig rig = laden_rig(spec, {.station_m = 100}, 60);
    const float front_n =
        60 * gravity_mps2 * (1 - spec.chassis.cg_to_front_axle_m / spec.chassis.wheelbase_m) / 2;
    for (int second = 0; second < 2; ++second) {
      CHECK(rig.total_load_n() == Approx((spec.chassis.mass_kg + 60) * gravity_mps2).epsilon(1e-3));
      CHECK(rig.car().wheels.compression_m[0] * spec.front.spring_n_per_m ==
            Approx(front_n).epsilon(0.03));
      rig.run(1, braking);
    }
  }
}

TEST_CASE("in the air, drag slows a car by its force over the laden mass, and it falls at g") {
  CarSpec spec = builtin_car("gt");
  spec.front.lift_area_m2 = 0;
  spec.rear.lift_area_m2 = 0;
  for (const float ballast_kg : {0.0F, 300.0F, 1000.0F}) {
    Rig rig = laden_rig(spec, {.station_m = 100, .speed_mps = 60}, ballast_kg);
    rig.car().body.position_m.z += 10;
    rig.step(coasting);
    const float drag_n = air_density_kgpm3 / 2 * spec.aero.drag_area_m2 * 60 * 60;
    CHECK(-rig.acceleration_mps2().x ==
          Approx(drag_n / (spec.chassis.mass_kg + ballast_kg)).epsilon(5e-3));
    CHECK(-rig.car().body.velocity_mps.z / tick_s == Approx(gravity_mps2).epsilon(5e-3));
  }
}

TEST_CASE("locked wheels slow a car by grip times mu times g, whatever its ballast") {
  CarSpec spec = builtin_car("rally");
  REQUIRE(spec.tyre_model == TyreModel::budget);
  spec.front.lift_area_m2 = 0;
  spec.rear.lift_area_m2 = 0;
  for (AxleSpec* axle : {&spec.front, &spec.rear}) {
    axle->tyre.budget.peak_mu = 1;
    axle->tyre.budget.slide_mu = 1;
  }
  for (const float grip : {0.1F, 0.3F, 0.5F}) {
    for (const float ballast_kg : {0.0F, 200.0F}) {
      Rig rig = laden_rig(spec, {.station_m = 100, .speed_mps = 15}, ballast_kg, grip);
      rig.run(1.5F, braking.with(Button::abs_off).with(Button::clutch));
      const float drag_n = air_density_kgpm3 / 2 * spec.aero.drag_area_m2 * square(rig.speed_mps());
      CHECK(-rig.acceleration_mps2().x - drag_n / (spec.chassis.mass_kg + ballast_kg) ==
            Approx(grip * gravity_mps2).epsilon(0.01));
    }
  }
}

TEST_CASE("half the grip gives the very bits of a track whose surfaces have half the grip") {
  TrackSpec slippery = jump_road()->spec();
  slippery.surfaces[static_cast<std::size_t>(Surface::asphalt)].grip /= 2;
  const TrackRef track = std::make_shared<Track>(must(Track::build(slippery)));
  for (const char* name : car_names) {
    CAPTURE(name);
    const Placement start{.station_m = 150, .speed_mps = 40};
    Rig by_track(track, builtin_car(name), start);
    Rig by_world(jump_road(), builtin_car(name), start, {.revision = 2, .grip = 0.5F});
    by_track.run(4, quantise_input(1, 0, 0.01F));
    by_world.run(4, quantise_input(1, 0, 0.01F));
    CHECK(bits_of_cars(by_track.world) == bits_of_cars(by_world.world));
  }
}

TEST_CASE("a collision keeps the momentum of the cars with their ballast") {
  const CarSpec spec = builtin_car("gt");
  Rig rig = laden_rig(spec, {.station_m = 100, .speed_mps = 15}, 800);
  rig.place(1, {.station_m = 106});
  rig.frame.inputs[1] = coasting;
  const auto momentum = [&] {
    return (spec.chassis.mass_kg + 800) * rig.car(0).body.velocity_mps.x +
           spec.chassis.mass_kg * rig.car(1).body.velocity_mps.x;
  };
  float before = 0;
  while (!rig.car().is(CarFlag::hit_car) && rig.time_s() < 1) {
    before = momentum();
    rig.step(coasting);
  }
  CHECK(rig.speed_mps(1) > 7.5F);
  CHECK(momentum() == Approx(before).epsilon(1e-3));
}

TEST_CASE("ballast stays through a reset, and goes with its car") {
  for (const auto& [kind, left_kg] :
       {std::pair(EventKind::reset, 75.0F), {EventKind::leave, 0.0F}, {EventKind::join, 0.0F}}) {
    Rig rig = laden_rig(builtin_car("gt"), {.station_m = 100}, 75);
    apply_event(rig.world, {kind});
    CHECK(rig.world.state.conditions[0].ballast_kg == left_kg);
  }
}

TEST_CASE("ballast is in the hash and the snapshot, and a snapshot with too much is refused") {
  Rig rig = laden_rig(builtin_car("gt"), {.station_m = 100}, 75);
  WorldState& state = rig.world.state;
  const WorldState loaded = must(load_snapshot(rig.world.scene, save_snapshot(state)));
  CHECK(loaded.conditions == state.conditions);
  for (const float ballast_kg : {-1.0F, 1e5F, NAN}) {
    state.conditions[0].ballast_kg = ballast_kg;
    CHECK(state_hash(state) != state_hash(loaded));
    const Result<WorldState> refused = load_snapshot(rig.world.scene, save_snapshot(state));
    REQUIRE(!refused);
    CHECK(refused.error().message == test::Contains("ballast_kg"));
  }
}

TEST_CASE("a world of revision 1 cannot have another grip") {
  Scene scene = laden_rig(builtin_car("gt"), {}, 0, 0.8F).world.scene;
  scene.settings.revision = 1;
  CHECK(!make_world(scene));
}

TEST_CASE("at the limits of grip and ballast, wild driving leaves a sound state") {
  Random random(17);
  for (const char* name : car_names) {
    for (const float grip : {min_grip, max_grip}) {
      const CarSpec spec = builtin_car(name);
      const Placement start{.station_m = 120, .speed_mps = 50};
      Rig rig(jump_road(), spec, start, {.revision = 2, .grip = grip});
      spawn(rig.world, 0, 0, start, {.ballast_kg = spec.chassis.mass_kg});
      for (int turn = 0; turn < 40; ++turn) {
        rig.run(0.5F,
                quantise_input(random.between(0, 2), random.between(-2, 1), random.between(-1, 1)));
        must(load_snapshot(rig.world.scene, save_snapshot(rig.world.state)));
      }
      Rig parked = laden_rig(spec, {.station_m = 100}, spec.chassis.mass_kg, grip);
      parked.run(3, braking);
      CHECK_MESSAGE(parked.speed_mps() < 0.01F, name, " at grip ", grip);
    }
  }
}

TEST_CASE("worlds of any grip, ballast and revision keep their bits in a batch") {
  const Scene scene = laden_rig(builtin_car("gt"), {}, 0).world.scene;
  std::vector<World> together;
  for (const auto& [grip, ballast_kg] :
       {std::pair(1.0F, 0.0F), {0.6F, 0.0F}, {1.0F, 90.0F}, {1.3F, 400.0F}}) {
    const Episode episode{.cars = {{0, {100, 0, 0, 20}, ballast_kg}}, .world = {.grip = grip}};
    together.push_back(
        must(Heat::start_episode({scene.track, scene.models}, episode, Hashing::off)).world());
  }
  std::vector<World> alone = together;
  const Frame frame{.inputs = {quantise_input(1, 0, 0.1F)}};
  std::vector<WorldFrame> listed;
  listed.reserve(together.size());
  for (World& world : together) {
    listed.push_back({&world, &frame});
  }
  Batch batch;
  for (Tick tick = 0; tick < ticks_per_second; ++tick) {
    batch.step(listed);
    for (World& world : alone) {
      step(world, frame);
    }
  }
  for (std::size_t i = 0; i < alone.size(); ++i) {
    CHECK(state_hash(together[i].state) == state_hash(alone[i].state));
    CHECK((i == 0 || bits_of_cars(alone[i]) != bits_of_cars(alone[0])));
  }
}

TEST_CASE("a restart allocates nothing, and leaves nothing of the last episode") {
  const Scene scene =
      Rig(uniform_stadium({}, {.half_width_m = 6}), builtin_car("formula"), {}).world.scene;
  const Venue venue{scene.track, scene.models};
  for (const auto& race : {std::optional<RaceSettings>(), std::optional(RaceSettings{.laps = 2})}) {
    const Episode crash{.cars = {{0, {300, 0, 1.2F, 40}, 50}, {0, {30, 0, 3, 30}}},
                        .race = race,
                        .world = {.grip = 0.9F}};
    const Episode next{.cars = {{0, {-20}}, {0, {-10}}}, .race = race};
    Heat heat = must(Heat::start_episode(venue, crash, Hashing::chained));
    while (heat.tick() < ticks_per_second) {
      heat.advance(empty_frame(heat.world()));
    }
    REQUIRE(heat.world().state.debris_made > 0);
    const std::size_t allocated = test::allocations();
    heat.restart(next);
    CHECK(test::allocations() == allocated);
    const Heat fresh = must(Heat::start_episode(venue, next, Hashing::chained));
    CHECK(heat.save() == fresh.save());
    CHECK(heat.setup() == fresh.setup());
  }
}

}  // namespace
}  // namespace chicane::lab
