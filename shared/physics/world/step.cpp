// The tick.
#include "shared/physics/world/step.hpp"

#include "shared/base/assert.hpp"
#include "shared/physics/endurance/conditions.hpp"
#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/pit_stop.hpp"
#include "shared/physics/endurance/pit_wall.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/track_point.hpp"
#include "shared/physics/vehicle/damage.hpp"
#include "shared/physics/world/contacts.hpp"
#include "shared/physics/world/debris.hpp"
#include "shared/physics/world/neighbours.hpp"
#include "shared/physics/world/spawn.hpp"
#include "shared/physics/world/wakes.hpp"

namespace chicane {
namespace {

static_assert(Solver{}.step_s == tick_s);

/// What `make_world`, `load_snapshot` and `check_frame` promise.
void assert_steppable(const World& world, const Frame& frame) {
  const WorldSettings& settings = world.scene.settings;
  CHICANE_ASSERT(world.state.revision == settings.revision);
  CHICANE_ASSERT(world.state.cars.size() == settings.seats);
  CHICANE_ASSERT(world.state.conditions.size() == settings.seats);
  CHICANE_ASSERT(world.workspace.starts_m.size() == settings.seats);
  CHICANE_ASSERT(frame.inputs.size() == settings.seats);
}

/// Whether the room or the countdown can change any input. In most ticks they cannot.
bool limits_inputs(const World& world) {
  const WorldSettings& settings = world.scene.settings;
  return !settings.abs_allowed || !settings.tcs_allowed || world.state.tick < settings.start_tick;
}

/// The driver's input, as far as the limiter, the room and the countdown allow it.
Input allowed_input(const World& world, const CarState& car, Input input) {
  const WorldSettings& settings = world.scene.settings;
  if (settings.endurance) {
    input = governed_input(world, car, input);
  }
  if (!settings.abs_allowed) {
    input = input.with(Button::abs_off);
  }
  if (!settings.tcs_allowed) {
    input = input.with(Button::tcs_off);
  }
  if (world.state.tick < settings.start_tick) {
    input = input.with(Button::clutch).with(Button::boost, false);
    input.brake = full_pedal;
  }
  return input;
}

/// Works the controls of a world's cars of one model. Lists them in `driven`, and counts them.
std::size_t operate_cars(World& world, const Frame& frame, std::uint32_t model_index, float dt_s,
                         std::span<DrivenCar> driven) {
  const CarModel& model = *world.scene.models[model_index];
  const bool is_limited = limits_inputs(world);
  const std::span<CarState> cars = world.state.cars;
  std::size_t count = 0;
  for (std::size_t seat = 0; seat < cars.size(); ++seat) {
    CarState& car = cars[seat];
    if (car.model != model_index || !car.is(CarFlag::present)) {
      continue;
    }
    car.flags = static_cast<std::uint32_t>(CarFlag::present);
    world.workspace.starts_m[seat] = car.body.position_m;
    DrivenCar& listed = driven[count++];
    listed.state = &car;
    listed.model = &model;
    listed.start_m = car.body.position_m;
    const CarCondition& condition = world.state.conditions[seat];
    listed.inverse_mass = 1 / laden_mass_kg(model, condition);
    for (std::size_t wheel = 0; wheel < 4; ++wheel) {
      listed.grip[wheel] = world.scene.settings.grip * condition.grip[wheel];
    }
    // A changed copy is slow to read back, so most inputs are read where they lie.
    if (is_limited || (world.endurance() != nullptr && is_governed(world, car))) {
      operate(model, car, allowed_input(world, car, frame.inputs[seat]), dt_s, listed.controls);
    } else {
      operate(model, car, frame.inputs[seat], dt_s, listed.controls);
    }
    if (world.impairs(car)) {
      impair(car.damage, listed.controls);
    }
  }
  if (world.endurance() != nullptr) {
    feed_engines(world, driven.first(count), dt_s);
  }
  return count;
}

/// Cars share vectors if their tyres follow the same formulas.
void drive_cars(std::span<const WorldFrame> worlds, std::span<DrivenCar> driven,
                TyreModel tyre_model, const Solver& solver) {
  const World& first = *worlds.front().world;
  const float dt_s = solver.iteration_s();
  std::size_t count = 0;
  for (std::uint32_t model = 0; model < first.scene.models.size(); ++model) {
    if (first.scene.models[model]->spec().tyre_model != tyre_model) {
      continue;
    }
    for (const auto& [world, frame] : worlds) {
      count += operate_cars(*world, *frame, model, dt_s, driven.subspan(count));
    }
  }
  if (count > 0) {
    dynamics_for(first.simd_path)(first.track(), driven.first(count), solver);
  }
}

void locate_cars(World& world) {
  const Track& track = world.track();
  for (CarState& car : world.state.cars) {
    if (car.is(CarFlag::present)) {
      const Position& place = car.body.position_m;
      car.place = track_point_in(track, find_segment(track, car.place.segment, place), place);
    }
  }
}

}  // namespace

void step_alike(std::span<const WorldFrame> worlds, std::span<DrivenCar> driven,
                const Solver& solver) {
  const FloatEnvironment environment;
  for (const auto& [world, frame] : worlds) {
    assert_steppable(*world, *frame);
    for (const Event& event : frame->events) {
      apply_event(*world, event);
    }
  }
  for (std::uint32_t iteration = 0; iteration < solver.iterations; ++iteration) {
    for (const TyreModel tyre_model : {TyreModel::magic_formula, TyreModel::budget}) {
      drive_cars(worlds, driven, tyre_model, solver);
    }
    for (const WorldFrame& entry : worlds) {
      World& world = *entry.world;
      locate_cars(world);
      const std::span<const Neighbours> neighbours = find_neighbours(world);
      find_wakes(world, neighbours);
      if (world.track().pit_lane()) {
        part_intangible_cars(world, neighbours, solver.iteration_s());
      }
      // The track comes last, so that no car is left where another one pushed it.
      collide_cars(world, neighbours);
      if (world.track().pit_lane()) {
        collide_with_pit_wall(world);
      }
      collide_with_barriers(world);
      collide_with_ground(world);
      move_debris(world, solver.iteration_s());
    }
  }
  for (const WorldFrame& entry : worlds) {
    World& world = *entry.world;
    if (world.endurance() != nullptr) {
      serve_grid(world, *entry.frame);
      run_pit_stops(world, *entry.frame);
      weather_road(world);
      update_conditions(world);
    }
    ++world.state.tick;
  }
}

// Flattened, so that the loops over one world fold away.
[[gnu::flatten]] void step(World& world, const Frame& frame, const Solver& solver) {
  const WorldFrame alone{&world, &frame};
  step_alike({&alone, 1}, world.workspace.driven, solver);
}

}  // namespace chicane
