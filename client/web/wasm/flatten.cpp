#include "client/web/wasm/flatten.hpp"

#include <algorithm>
#include <cmath>

#include "shared/physics/track/ground.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/world/spawn.hpp"

namespace chicane {
namespace {

constexpr float smooth_row_pitch_m = 4;
constexpr float rough_row_pitch_m = 1.2F;  // A quarter of the shorter wave of the bumps.
constexpr float most_added_rows = 30'000;
constexpr std::uint32_t painted_grid_slots = 24;

template <class... Numbers>
void put_floats(std::vector<float>& floats, Numbers... numbers) {
  (floats.push_back(static_cast<float>(numbers)), ...);
}

template <class T>
void put_xyz(std::vector<float>& floats, const Vector3<T>& vector) {
  put_floats(floats, vector.x, vector.y, vector.z);
}

/// From the right barrier to the left: three strips of run-off, two of kerb, and six of road.
std::array<float, 17> column_offsets_m(const CrossSection& section) {
  std::array<float, 17> offsets_m{};
  const auto roadside_m = [](const SectionSide& side) {
    return std::array{side.barrier_m, lerp(side.kerb_m, side.barrier_m, 0.55F),
                      lerp(side.kerb_m, side.barrier_m, 0.2F), side.kerb_m,
                      (side.road_m + side.kerb_m) / 2};
  };
  for (std::size_t i = 0; i < 5; ++i) {
    offsets_m[i] = -roadside_m(section.right)[i];
    offsets_m[16 - i] = roadside_m(section.left)[i];
  }
  for (std::size_t i = 0; i <= 6; ++i) {
    offsets_m[5 + i] = lerp(-section.right.road_m, section.left.road_m, static_cast<float>(i) / 6);
  }
  return offsets_m;
}

void put_row(std::vector<float>& floats, const Track& track, float station_m) {
  const CrossSection section = section_at(track, station_m);
  const TrackNode& node = track.spec().nodes[section.segment];
  put_xyz(floats, section.centre_m);
  put_floats(floats, section.forward.x, section.forward.y, section.bank, station_m, node.surface,
             run_off_at(track, section.segment, false), run_off_at(track, section.segment, true));
  for (const float offset_m : column_offsets_m(section)) {
    const Position place = place_on(section, offset_m);
    const Ground<float> ground = ground_at(track, section.segment, place);
    put_floats(floats, offset_m, place.z - ground.clearance_m / ground.normal.z);
  }
}

Surface surface_at(const Track& track, const TrackPoint& point) {
  const CrossSection section = section_at(track, point.station_m);
  const TrackNode& node = track.spec().nodes[point.segment];
  const bool on_left = point.offset_m > 0;
  const SectionSide& side = on_left ? section.left : section.right;
  if (abs(point.offset_m) <= side.road_m) {
    return node.surface;
  }
  if (abs(point.offset_m) < side.kerb_m) {
    return Surface::kerb;
  }
  return run_off_at(track, point.segment, on_left);
}

/// The share of the engine's torque that reaches the road, which the ear takes for the throttle.
float engine_effort(const CarModel& model, const CarState& car) {
  const float ratio = overall_ratio(model.spec().gearbox, car.gear);
  if (car.gear == 0 || car.clutch_open_s > 0) {
    return 0;
  }
  float wheels_nm = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    wheels_nm += car.wheels.friction.x[i] * car.wheels.load_n[i] * model.tyres().radius_m[i];
  }
  const float most_nm = max(engine_torque_nm(model.spec().engine, car.engine_radps), 1.0F);
  return saturate(wheels_nm / (ratio * most_nm));
}

void put_wheels(std::vector<float>& floats, const Track& track, const CarModel& model,
                const CarState& car) {
  const Axes<float> axes = axes_of(car.body.orientation);
  const Vector3<Quad>& contact_m = model.suspension().contact_m;
  const Wheels<Quad>& wheels = car.wheels;
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec3 tyre_m = to_world(axes, {contact_m.x[i], contact_m.y[i], contact_m.z[i]});
    const TrackPoint point =
        locate(track, car.wheel_segments[i], displaced(car.body.position_m, tyre_m));
    const float slip = wheels.load_n[i] > 0 ? length(Vec2{wheels.slip.x[i], wheels.slip.y[i]}) : 0;
    put_floats(floats, wheels.spin_radps[i], wheels.compression_m[i], wheels.load_n[i], slip,
               surface_at(track, point));
  }
}

void put_car(std::vector<float>& floats, const Scene& scene, const CarState& car,
             const Pose& pose) {
  const CarModel& model = *scene.models[car.model];
  const float capacity_j = model.spec().boost.capacity_j;
  const Quat& turn = pose.orientation;
  const Damage& damage = car.damage;
  put_floats(floats, car.model, car.flags, car.buttons);
  put_xyz(floats, pose.position_m);
  put_floats(floats, turn.x, turn.y, turn.z, turn.w);
  put_xyz(floats, car.body.velocity_mps);
  put_floats(floats, car.place.station_m, car.steer_rad, car.engine_radps / radps_per_rpm,
             engine_effort(model, car), car.gear, capacity_j > 0 ? car.boost_j / capacity_j : 0,
             car.wake);
  put_wheels(floats, *scene.track, model, car);
  floats.insert(floats.end(), damage.corner_m.begin(), damage.corner_m.end());
  put_floats(floats, damage.front_m, damage.rear_m, damage.left_m, damage.right_m,
             damage.lost_parts);
}

}  // namespace

std::vector<float> flatten_track(const Track& track) {
  std::vector<float> floats;
  const std::uint32_t slots = std::min(grid_slots(track), painted_grid_slots);
  put_floats(floats, track.length_m(), slots);
  for (std::uint32_t slot = 0; slot < slots; ++slot) {
    const Placement placement = grid_placement(track, slot);
    put_floats(floats, placement.station_m, placement.offset_m);
  }
  for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
    const TrackSegment& segment = track.segment(index);
    const float pitch_m = max(segment.roughness_m > 0 ? rough_row_pitch_m : smooth_row_pitch_m,
                              track.length_m() / most_added_rows);
    const int rows = std::max(static_cast<int>(std::lround(segment.length_m / pitch_m)), 1);
    for (int row = 0; row < rows; ++row) {
      const float share = static_cast<float>(row) / static_cast<float>(rows);
      put_row(floats, track, segment.station_m + segment.length_m * share);
    }
  }
  return floats;
}

std::vector<float> flatten_model(const CarModel& model) {
  const CarSpec& spec = model.spec();
  std::vector<float> floats;
  put_xyz(floats, model.hull().low_m);
  put_xyz(floats, model.hull().high_m);
  put_floats(floats, spec.chassis.mass_kg, spec.chassis.cg_height_m, spec.steering.lock_rad,
             spec.engine.limit_rpm, spec.assists.abs_slip > 0, spec.assists.tcs_slip > 0,
             spec.boost.capacity_j > 0, spec.aero.drs_drag_cut > 0 || spec.aero.drs_lift_cut > 0);
  const SuspensionRates<Quad>& suspension = model.suspension();
  for (std::size_t i = 0; i < 4; ++i) {
    put_floats(floats, suspension.contact_m.x[i], suspension.contact_m.y[i],
               model.tyres().radius_m[i], suspension.camber_rad[i]);
  }
  return floats;
}

void flatten_world(const Scene& scene, const WorldState& state, std::span<const Pose> poses,
                   std::vector<float>& floats) {
  const auto is_present = [](const CarState& car) { return car.is(CarFlag::present); };
  floats.clear();
  put_floats(floats, std::ranges::count_if(state.cars, is_present), state.debris_count());
  for (std::size_t seat = 0; seat < state.cars.size(); ++seat) {
    if (is_present(state.cars[seat])) {
      put_floats(floats, seat);
      put_car(floats, scene, state.cars[seat], poses[seat]);
      const CarCondition& condition = state.conditions[seat];
      put_floats(floats, condition.compound, condition.intangible, condition.wetness,
                 std::ranges::min(condition.grip));
    }
  }
  for (const Debris& piece : std::span(state.debris).first(state.debris_count())) {
    put_floats(floats, piece.seat, piece.part);
    put_xyz(floats, piece.position_m);
  }
}

}  // namespace chicane
