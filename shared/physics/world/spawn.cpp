#include "shared/physics/world/spawn.hpp"

#include "shared/base/assert.hpp"
#include "shared/base/random.hpp"
#include "shared/physics/endurance/conditions.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/ground.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/vehicle/gearbox.hpp"

namespace chicane {
namespace {

constexpr float grid_pitch_m = 6;
constexpr float grid_column_m = 2.5F;
constexpr float run_up_m = 600;
constexpr float spawn_shift_m = 0.04F;
/// A shift alone would not do: the same inputs give the same lap, a few centimetres to the side.
constexpr float spawn_turn_rad = 2 * rad_per_deg;

struct Stance {
  Quad compression_m;
  Quad load_n;
};

/// Where the springs balance the car's weight and downforce. `upright` is the cosine of the slope.
Stance stance_at(const CarModel& model, const CarCondition& condition, float speed_mps,
                 float upright) {
  // Ground effect and sinking feed each other, and settle within this many rounds.
  constexpr int rounds = 12;

  const SuspensionRates<Quad>& rates = model.suspension();
  const AeroSpec& aero = model.spec().aero;
  const float pressure_pa = air_density_kgpm3 / 2 * square(max(speed_mps, 0));
  const float weight_ratio =
      upright * (laden_mass_kg(model, condition) / model.spec().chassis.mass_kg);
  Stance stance{};
  for (int round = 0; round < rounds; ++round) {
    const float sunk_m = (stance.compression_m[0] + stance.compression_m[2]) / 2;
    const float ground_effect =
        lerp(1.0F, aero.ground_effect, saturate(sunk_m / aero.ground_effect_m));
    for (std::size_t i = 0; i < 4; ++i) {
      stance.load_n[i] = max(rates.rest_load_n[i] * weight_ratio +
                                 pressure_pa * model.lift_area_m2()[i] * ground_effect,
                             0);
      const float extra_n = stance.load_n[i] - rates.rest_load_n[i];
      const float on_stop_m = (extra_n + rates.bump_stop_n_per_m[i] * rates.bump_travel_m[i]) /
                              (rates.spring_n_per_m[i] + rates.bump_stop_n_per_m[i]);
      stance.compression_m[i] = min(min(extra_n / rates.spring_n_per_m[i], on_stop_m),
                                    model.spec().chassis.ride_height_m);
    }
  }
  return stance;
}

/// The pose that puts the four wheels as near as they can be to the ground, at this compression.
BodyState pose_on_ground(const Track& track, const CarModel& model, const CrossSection& section,
                         const Placement& placement, const Quad& compression_m) {
  // Tilting the body moves the wheels to new ground, but less with each round.
  constexpr int rounds = 3;

  const Vector3<Quad>& contact_m = model.suspension().contact_m;
  const float yaw_rad = atan2(section.forward.y, section.forward.x) + placement.heading_rad;
  BodyState body{.position_m = place_on(section, placement.offset_m),
                 .orientation = rotation_about({0, 0, 1}, wrap_angle(yaw_rad))};
  for (int round = 0; round < rounds; ++round) {
    const Axes<float> axes = axes_of(body.orientation);
    std::array<Vec3, 4> tyre_m{};
    std::array<Vec3, 4> ground_m{};
    for (std::size_t i = 0; i < 4; ++i) {
      tyre_m[i] =
          to_world(axes, {contact_m.x[i], contact_m.y[i], contact_m.z[i] + compression_m[i]});
      const Ground<float> ground =
          ground_at(track, section.segment, displaced(body.position_m, tyre_m[i]));
      ground_m[i] = tyre_m[i] - Vec3{0, 0, ground.clearance_m / ground.normal.z};
    }
    const auto normal_of = [](const std::array<Vec3, 4>& at) {
      return normalised(cross(at[1] - at[2], at[0] - at[3]));
    };
    const auto height_of = [](const std::array<Vec3, 4>& at) {
      return (at[0].z + at[1].z + at[2].z + at[3].z) / 4;
    };
    body.orientation =
        normalised(rotation_between(normal_of(tyre_m), normal_of(ground_m)) * body.orientation);
    body.position_m.z += height_of(ground_m) - height_of(tyre_m);
  }
  return body;
}

CarState car_at(const Track& track, const CarModel& model, const CarCondition& condition,
                Placement placement) {
  const CrossSection section = section_at(track, placement.station_m);
  const float half_width_m = model.hull().high_m.y;
  placement.offset_m = clamp(placement.offset_m, half_width_m - section.right.barrier_m,
                             section.left.barrier_m - half_width_m);
  const float speed_mps = clamp_magnitude(placement.speed_mps, max_speed_mps);
  const Vec3 up = ground_at(track, section.segment, place_on(section, placement.offset_m)).normal;
  const Stance stance = stance_at(model, condition, speed_mps, up.z);

  CarState car{.body = pose_on_ground(track, model, section, placement, stance.compression_m)};
  car.body.velocity_mps =
      normalised(flatten(axes_of(car.body.orientation).forward, up)) * speed_mps;
  car.place = locate(track, section.segment, car.body.position_m);
  car.wheel_segments.fill(car.place.segment);
  car.wheels.compression_m = stance.compression_m;
  car.wheels.load_n = stance.load_n;
  for (std::size_t i = 0; i < 4; ++i) {
    car.wheels.spin_radps[i] = speed_mps / model.tyres().radius_m[i];
  }

  const CarSpec& spec = model.spec();
  if (spec.tyre_model == TyreModel::magic_formula) {
    car.wheels.temperature_c = model.tyres().heat.start_c;
  }
  car.gear = gear_for(model, speed_mps);
  car.engine_radps =
      clamp(overall_ratio(spec.gearbox, car.gear) * driven_radps(model, car),
            spec.engine.idle_rpm * radps_per_rpm, spec.engine.limit_rpm * radps_per_rpm);
  car.boost_j = spec.boost.capacity_j;
  car.mark(CarFlag::present);
  return car;
}

/// On the centre line; but a car in the pit lane stays there, clear of the wall and the barrier.
Placement reset_placement(const Track& track, const CarState& car) {
  // Rounding must not put the car ahead of where it was.
  constexpr float setback_m = 0.5F;

  const float station_m = car.place.station_m;
  const std::optional<PitLane>& lane = track.pit_lane();
  if (!lane || pit_zone_at(track, car.place) != PitZone::lane) {
    return {.station_m = station_m - setback_m};
  }
  const float inside_m = pit_station_m(track, station_m) - lane->wall_from_m;
  const float out_m = clamp(abs(car.place.offset_m), abs(lane->fast_lane_m), abs(lane->box_m));
  return {.station_m = station_m - min(setback_m, inside_m / 2), .offset_m = lane->side * out_m};
}

/// The car keeps its condition, its damage, the heat in its tyres and its stored energy.
void reset(const World& world, CarState& car) {
  CarState placed = car_at(world.track(), world.model_of(car), world.condition_of(car),
                           reset_placement(world.track(), car));
  placed.wheels.temperature_c = car.wheels.temperature_c;
  placed.boost_j = car.boost_j;
  placed.model = car.model;
  placed.damage = car.damage;
  placed.damaged = car.damaged;
  car = placed;
}

}  // namespace

std::uint32_t grid_slots(const Track& track) {
  return static_cast<std::uint32_t>(max(track.length_m() / grid_pitch_m - 1, 1));
}

Placement grid_placement(const Track& track, std::uint32_t slot) {
  const FloatEnvironment environment;
  const float station_m = -grid_pitch_m * static_cast<float>(slot + 1);
  const CrossSection section = section_at(track, station_m);
  const float middle_m = (section.left.road_m - section.right.road_m) / 2;
  const float column_m = min(grid_column_m, (section.left.road_m + section.right.road_m) / 4);
  return {.station_m = station_m, .offset_m = middle_m + (slot % 2 == 0 ? column_m : -column_m)};
}

Placement time_trial_placement(const Track& track, std::uint64_t seed) {
  const FloatEnvironment environment;
  Placement placement{.station_m = -min(run_up_m, track.length_m() / 3)};
  const CrossSection section = section_at(track, placement.station_m);
  placement.offset_m = (section.left.road_m - section.right.road_m) / 2;
  if (seed != 0) {
    Random random(seed);
    placement.station_m += random.between(-spawn_shift_m, spawn_shift_m);
    placement.offset_m += random.between(-spawn_shift_m, spawn_shift_m);
    placement.heading_rad = random.between(-spawn_turn_rad, spawn_turn_rad);
  }
  return placement;
}

void spawn(World& world, std::uint32_t seat, std::uint32_t model, const Placement& placement,
           const CarCondition& condition) {
  CHICANE_ASSERT(seat < world.state.cars.size() && model < world.scene.models.size());
  CHICANE_ASSERT(world.state.stores_conditions() || condition == CarCondition());
  const FloatEnvironment environment;
  const Endurance* endurance = world.endurance();
  CarCondition& stored = world.state.conditions[seat];
  stored = endurance != nullptr ? equipped(world, model, condition) : condition;
  CarState& car = world.state.cars[seat];
  car = car_at(world.track(), *world.scene.models[model], stored, placement);
  car.model = model;
  if (endurance != nullptr && endurance->has_compounds()) {
    update_grip(world, car);
  }
}

void apply_event(World& world, const Event& event) {
  CHICANE_ASSERT(event.seat < world.state.cars.size() && event.kind <= last_event_kind);
  const FloatEnvironment environment;
  WorldState& state = world.state;
  CarState& car = state.cars[event.seat];
  switch (event.kind) {
    case EventKind::join:
      spawn(world, event.seat, event.model, grid_placement(world.track(), event.slot));
      break;
    case EventKind::leave:
      car = {};
      state.conditions[event.seat] = {};
      break;
    case EventKind::reset:
      if (car.is(CarFlag::present)) {
        reset(world, car);
      }
      break;
    case EventKind::ballast:
      if (car.is(CarFlag::present)) {
        state.conditions[event.seat].ballast_kg =
            min(static_cast<float>(event.ballast_kg), world.model_of(car).spec().chassis.mass_kg);
      }
      break;
    case EventKind::safety_car_out:
    case EventKind::safety_car_for_seat:
      if (state.safety_car_tick == 0) {
        state.safety_car_tick = state.tick + safety_car_warning_ticks;
      }
      break;
    case EventKind::safety_car_in:
      state.safety_car_tick = 0;
      break;
    case EventKind::penalty:
    case EventKind::drive_through:
      break;
  }
}

}  // namespace chicane
