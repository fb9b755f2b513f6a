// Cars and tracks from the far ends of what is accepted, driven at random.

#include <algorithm>
#include <array>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/physics/track/ground.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/vehicle/car_check.hpp"
#include "shared/physics/vehicle/car_fields.hpp"
#include "shared/physics/world/batch.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/tools/lab/rig.hpp"
#include "tests/support/must.hpp"
#include "tests/support/seeds.hpp"
#include "tests/world/allocations.hpp"

namespace chicane {
namespace {

float any_in(Random& random, float low, float high) {
  const std::uint32_t pick = random.below(4);
  return pick == 0 ? low : pick == 1 ? high : random.between(low, high);
}

/// Moves numbers anywhere in their range, and keeps each move that leaves the car accepted.
std::shared_ptr<const CarModel> random_car(Random& random) {
  CarSpec spec = lab::builtin_car(lab::car_names[random.below(lab::car_names.size())]);
  const float boldness = random.between(0, 0.7F);
  for_each_field(spec, [&](const std::string& /*table*/, const Field& field, auto& value) {
    for (float& number : numbers_of(value)) {
      const float before = number;
      if (test::chance(random, boldness)) {
        number = any_in(random, field.low, field.high);
        number = find_problem(spec) ? before : number;
      }
    }
  });
  return std::make_shared<const CarModel>(*CarModel::build(spec));
}

/// A stadium whose every node is moved at random, as far as it stays accepted.
std::shared_ptr<const Track> random_track(Random& random, float straight_m = 60) {
  const float radius_m = random.between(12, 60);
  const lab::Stadium size{
      .straight_m = straight_m, .radius_m = radius_m, .spacing_m = random.between(1, 5)};
  const TrackSpec plain =
      lab::stadium(size, [](float) { return lab::RoadSection{.half_width_m = 3.5F}; })->spec();
  for (float wildness = 1;; wildness *= 0.7F) {
    TrackSpec spec = plain;
    const float hill_m = wildness * any_in(random, 0, 10);
    const float step_m = wildness * any_in(random, 0, 0.3F);
    const float bank = wildness * any_in(random, 0, 1);
    const float rough = any_in(random, 0, 255);
    for (SurfaceSpec& surface : spec.surfaces) {
      surface = {static_cast<std::uint16_t>(any_in(random, 0, max_surface_grip) / surface_step),
                 static_cast<std::uint16_t>(any_in(random, 0, max_surface_drag) * wildness /
                                            surface_step)};
    }
    for (TrackNode& node : spec.nodes) {
      const float x_m = static_cast<float>(node.x) * plan_step_m;
      node.z = static_cast<std::int32_t>((hill_m * sin(x_m / 15) + random.between(0, step_m)) /
                                         height_step_m);
      node.bank = static_cast<std::int16_t>(bank * cos(x_m / 9) / bank_step);
      node.roughness = static_cast<std::uint8_t>(random.between(0, rough));
      node.surface = static_cast<Surface>(random.below(surface_count));
      for (NodeSide* side : {&node.left, &node.right}) {
        side->kerb = static_cast<std::uint16_t>(random.below(200));
        side->barrier = static_cast<std::uint16_t>(
            side->road + side->kerb + static_cast<int>(random.between(0, wildness * 600)));
      }
    }
    if (Result<Track> track = Track::build(spec)) {
      return std::make_shared<const Track>(*std::move(track));
    }
  }
}

/// Each number anywhere in its range. The pit lane is there if the track has room for one.
Endurance random_endurance(Random& random, const Scene& scene) {
  Endurance endurance{.fuel_rate = any_in(random, 0, max_use_rate),
                      .wear_rate = any_in(random, 0, max_use_rate),
                      .flags = true};
  for (std::size_t model = 0; model < scene.models.size(); ++model) {
    const float most_kg = min(scene.models[model]->spec().chassis.mass_kg, max_tank_kg);
    endurance.tanks_kg.at(model) = any_in(random, 0.5F, most_kg);
  }
  for (CompoundSpec& compound : endurance.compounds) {
    compound = {any_in(random, 0.05F, 2), any_in(random, 0.05F, 2), any_in(random, 0, 100)};
  }
  endurance.forecast.count = random.below(5);
  for (std::uint32_t point = 0; point < endurance.forecast.count; ++point) {
    endurance.forecast.room.at(point) = {2 * point, any_in(random, 0, 1)};
  }
  if (const Result<PitLaneSpec> lane = fit_pit_lane(*scene.track, scene.settings.seats)) {
    endurance.pit_lane = *lane;
  }
  return endurance;
}

void make_endurance(Random& random, Scene& scene) {
  scene.settings.endurance = random_endurance(random, scene);
  scene.settings.revision = lowest_revision(scene.settings);
}

void strategise_at_random(Random& random, Frame& frame) {
  const auto below = [&](std::size_t bound) {
    return static_cast<std::uint8_t>(random.below(static_cast<std::uint32_t>(bound)));
  };
  for (Input& input : frame.inputs) {
    if (test::chance(random, 0.02F)) {
      input.pit = {below(4) != 0, below(2) != 0,
                   static_cast<Compound>(below(compound_names.size())),
                   below(full_tank_percent + 1)};
    }
  }
  if (test::chance(random, 0.002F)) {
    const std::array<Event, 3> events{
        {{.kind = EventKind::ballast, .seat = below(frame.inputs.size()), .ballast_kg = below(256)},
         {.kind = EventKind::safety_car_out},
         {.kind = EventKind::safety_car_in}}};
    frame.events.push_back(events.at(below(events.size())));
  }
}

void drive_at_random(Random& random, const Scene& scene, Frame& frame) {
  frame.events.clear();
  for (Input& input : frame.inputs) {
    if (test::chance(random, 0.01F)) {
      input = quantise_input(any_in(random, 0.3F, 1), test::chance(random, 0.2F) ? 1 : 0,
                             any_in(random, -1, 1) * random.between(0, 1));
      input.buttons =
          static_cast<std::uint16_t>(random.next() & random.next() & random.next() & all_buttons);
    }
  }
  if (test::chance(random, 0.002F)) {
    const auto below = [&](std::size_t bound) {
      return static_cast<std::uint8_t>(random.below(static_cast<std::uint32_t>(bound)));
    };
    frame.events.push_back({static_cast<EventKind>(below(3)), below(frame.inputs.size()),
                            below(scene.models.size()), below(frame.inputs.size())});
  }
  if (scene.settings.endurance) {
    strategise_at_random(random, frame);
  }
}

bool is_inside(const Track& track, const CarState& car) {
  const TrackSegment& segment = track.segment(car.place.segment);
  const TrackSegment& next = track.segment(track.next(car.place.segment));
  const float height_m = ground_at(track, car.place.segment, car.body.position_m).clearance_m;
  // The body touches the ground at twelve points, so a sharp crest can stand up inside it.
  constexpr float deepest_m = 1;
  // What the fastest car could reach, straight up.
  constexpr float highest_m = 2100;
  return car.place.offset_m <= max(segment.left_barrier_m, next.left_barrier_m) &&
         -car.place.offset_m <= max(segment.right_barrier_m, next.right_barrier_m) &&
         height_m > -deepest_m && height_m < highest_m;
}

TEST_CASE("no accepted car, track and inputs give a NaN, a car outside the world, or two results") {
  constexpr std::uint32_t seats = 5;
  int lanes = 0;
  for (std::uint64_t seed = 1; seed <= test::seed_count(80); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool is_endurance = seed % 2 == 0;
    Scene scene{random_track(random, is_endurance ? 300 : 60),
                {random_car(random), random_car(random)},
                {.seats = seats, .damage = static_cast<DamageMode>(random.below(3))}};
    if (is_endurance) {
      scene.settings.start_tick = random.below(20);
      make_endurance(random, scene);
    }
    World world = test::must(make_world(scene));
    for (std::uint32_t seat = 0; seat < seats; ++seat) {
      spawn(world, seat, random.below(2),
            {random.between(0, 200), random.between(-9, 9), random.between(-1, 1),
             random.between(0, 40) * random.between(0, 4)});
    }
    if (const std::optional<PitLane>& lane = world.track().pit_lane()) {
      ++lanes;
      for (std::uint32_t seat = 0; seat < 3; ++seat) {
        spawn(world, seat, 0,
              {random.between(lane->entry_m, lane->exit_m), lane->fast_lane_m,
               random.between(-1, 1), random.between(0, 40)});
      }
    }
    World other = world;
    other.simd_path = available_simd_paths()[seed % (available_simd_paths().size() - 1)];

    Frame frame = empty_frame(world);
    for (int tick = 0; tick < 2400; ++tick) {
      drive_at_random(random, scene, frame);
      step(world, frame);
      step(other, frame);
      for (const CarState& car : world.state.cars) {
        if (car.is(CarFlag::present) && !is_inside(world.track(), car)) {
          FAIL("tick ", tick, ": a car is at offset ", car.place.offset_m, " m and height ",
               car.body.position_m.z, " m");
        }
      }
      if (tick % 24 == 0) {
        // Loading refuses any number that is not finite, or far out of its range.
        const Result<WorldState> loaded = load_snapshot(world.scene, save_snapshot(world.state));
        REQUIRE_MESSAGE(loaded, "tick ", tick, ": ", loaded ? "" : loaded.error().message);
        REQUIRE(state_hash(other.state) == state_hash(world.state));
      }
    }
  }
  CHECK(lanes >= 5);
}

TEST_CASE("any number of cars of any models share vectors with the bits that each has alone") {
  Random random(1);
  Scene scene{lab::stadium({}, [](float) { return lab::RoadSection{.roughness_m = 0.02F}; })};
  // Between them they have both tyre models, the ellipse, and a centre differential or none.
  for (const auto& name : lab::car_names) {
    scene.models.push_back(
        std::make_shared<const CarModel>(*CarModel::build(lab::builtin_car(name))));
  }
  const auto models = static_cast<std::uint32_t>(scene.models.size());
  for (std::uint32_t seats = 1; seats <= 16; ++seats) {
    CAPTURE(seats);
    scene.settings.seats = seats;
    World start = *make_world(scene);
    Frame frame = empty_frame(start);
    for (std::uint32_t seat = 0; seat < seats; ++seat) {
      spawn(start, seat, random.below(models),
            {12 * static_cast<float>(seat), 0, 0, random.between(0, 30)});
      frame.inputs[seat] = quantise_input(random.between(0, 1), 0, random.between(-0.2F, 0.2F));
    }
    const auto hash_on = [&](SimdPath path) {
      World world = start;
      world.simd_path = path;
      std::uint64_t hash = 0;
      for (int tick = 0; tick < 240; ++tick) {
        step(world, frame);
        hash = state_hash(world.state, hash);
      }
      return hash;
    };
    // The scalar path has one car to a vector.
    const std::uint64_t alone = hash_on(SimdPath::scalar);
    for (const SimdPath path : available_simd_paths().subspan(1)) {
      CHECK_MESSAGE(hash_on(path) == alone, name_of(path));
    }
  }
}

/// Most are of one kind and fill several groups; the rest differ in track, models or path.
std::vector<World> mixed_worlds(Random& random) {
  const std::array tracks{random_track(random), random_track(random)};
  const std::array cars{random_car(random), random_car(random)};
  const auto paths = available_simd_paths();
  std::vector<World> worlds;
  while (worlds.size() < 60) {
    const auto rarely = [&] { return test::chance(random, 0.15F); };
    Scene scene{tracks[rarely() ? 1 : 0], {cars[0], cars[1]}};
    if (rarely()) {
      std::swap(scene.models[0], scene.models[1]);
    }
    scene.models.resize(rarely() ? 1 : 2);
    scene.settings = {.seats = 1 + random.below(5),
                      .start_tick = random.below(100),
                      .damage = static_cast<DamageMode>(random.below(3)),
                      .abs_allowed = !rarely()};
    if (test::chance(random, 0.3F)) {
      make_endurance(random, scene);
    }
    World& world = worlds.emplace_back(*make_world(scene));
    world.simd_path = rarely() ? paths[worlds.size() % paths.size()] : paths.back();
    for (std::uint32_t seat = 0; seat < scene.settings.seats; ++seat) {
      if (!rarely()) {
        spawn(world, seat, random.below(static_cast<std::uint32_t>(scene.models.size())),
              {random.between(0, 40), random.between(-3, 3), 0, random.between(0, 50)});
      }
    }
  }
  return worlds;
}

TEST_CASE("a batch gives any mix of worlds the bits that each gets alone, and allocates once") {
  for (std::uint64_t seed = 1; seed <= test::seed_count(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<World> alone = mixed_worlds(random);
    std::vector<World> batched = alone;
    std::vector<Frame> frames(alone.size());
    std::ranges::transform(alone, frames.begin(), empty_frame);
    const Solver solver{.iterations = seed % 3 == 0 ? 2U : 1U};

    Batch batch;
    batch.step({});
    for (int round = 0; round < 400; ++round) {
      std::vector<WorldFrame> chosen;
      for (std::size_t index = 0; index < alone.size(); ++index) {
        // After the first round some sit out, so their ticks and their partners come to differ.
        if (round == 0 || test::chance(random, 0.9F)) {
          drive_at_random(random, alone[index].scene, frames[index]);
          step(alone[index], frames[index], solver);
          chosen.push_back({&batched[index], &frames[index]});
        }
      }
      const std::size_t before = test::allocations();
      batch.step(chosen, solver);
      const std::size_t allocated = test::allocations() - before;
      REQUIRE(allocated == (round == 0 ? 1 : 0));
      const auto hash = [](const World& world) { return state_hash(world.state); };
      REQUIRE_MESSAGE(std::ranges::equal(alone, batched, {}, hash, hash), "round ", round);
    }
  }
}

}  // namespace
}  // namespace chicane
