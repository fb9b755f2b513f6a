#include "client/capi/conversions.hpp"

#include <array>
#include <cstring>
#include <span>

#include "client/capi/boundary.hpp"
#include "shared/bots/sensors/nearby_cars.hpp"

namespace chicane {
namespace {

static_assert(CHICANE_ROAD_POINTS <= max_road_points);

constexpr std::array<float, CHICANE_ROAD_POINTS> default_road_ahead_m{5,  10, 20,  30,  45,
                                                                      60, 80, 110, 150, 200};

constexpr std::array<float, CHICANE_RANGE_FINDERS> default_angles_rad = [] {
  std::array<float, CHICANE_RANGE_FINDERS> angles_rad{};
  for (int i = 0; i < CHICANE_RANGE_FINDERS; ++i) {
    angles_rad[i] = static_cast<float>(10 * i - 90) * rad_per_deg;
  }
  return angles_rad;
}();

/// The caller's list, which may be as long as the default one, or else that.
std::span<const float> list_or(std::string_view name, const float* list, std::uint32_t count,
                               std::span<const float> defaults) {
  if (list == nullptr && count > 0) {
    refuse(fail("`{}` is NULL, but its count is {}", name, count));
  }
  if (count > defaults.size()) {
    refuse(fail("`{}` has {} numbers; expected at most {}", name, count, defaults.size()));
  }
  return list == nullptr ? defaults : std::span(list, count);
}

void read_car(const CarModel& model, const CarState& car, const Bearings& bearings,
              chicane_observation& seen) {
  const Damage& damage = car.damage;
  const float capacity_j = model.spec().boost.capacity_j;
  seen.speed_mps = bearings.velocity_mps.x;
  seen.side_speed_mps = bearings.velocity_mps.y;
  seen.yaw_rate_radps = car.body.spin_radps.z;
  seen.heading_rad = bearings.heading_rad;
  seen.track_position = bearings.track_position();
  seen.station_m = car.place.station_m;
  seen.off_track = car.is(CarFlag::off_track) ? 1 : 0;
  seen.steer_rad = car.steer_rad;
  seen.engine_rpm = clamp(car.engine_radps / radps_per_rpm, 0, max_sensed_rpm);
  seen.gear = static_cast<float>(car.gear);
  seen.boost = capacity_j > 0 ? car.boost_j / capacity_j : 0;
  seen.slipstream = car.wake;
  seen.damage_m = damage.front_m + damage.rear_m + damage.left_m + damage.right_m;
  for (std::size_t wheel = 0; wheel < 4; ++wheel) {
    seen.wheel_speed_mps[wheel] = clamp_magnitude(
        car.wheels.spin_radps[wheel] * model.tyres().radius_m[wheel], max_sensed_wheel_mps);
  }
}

void read_road(const RoadPoints& points, chicane_observation& seen) {
  std::memcpy(seen.road_x_m, points.x_m.data(), sizeof seen.road_x_m);
  std::memcpy(seen.road_y_m, points.y_m.data(), sizeof seen.road_y_m);
  std::memcpy(seen.road_curvature_per_m, points.curvature_per_m.data(),
              sizeof seen.road_curvature_per_m);
  std::memcpy(seen.road_width_m, points.width_m.data(), sizeof seen.road_width_m);
}

void read_rivals(const World& world, std::uint32_t seat, const Bearings& bearings,
                 chicane_observation& seen) {
  for (std::size_t i = 0; i < CHICANE_RIVALS; ++i) {
    seen.rival_distance_m[i] = sensor_range_m;
    seen.rival_x_m[i] = 0;
    seen.rival_y_m[i] = 0;
    seen.rival_vx_mps[i] = 0;
    seen.rival_vy_mps[i] = 0;
  }
  if (world.state.cars.size() == 1) {
    return;
  }
  std::array<NearbyCar, CHICANE_RIVALS> room;
  const std::span<const NearbyCar> rivals = find_nearby_cars(world, seat, bearings, room);
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    seen.rival_distance_m[i] = rivals[i].distance_m;
    seen.rival_x_m[i] = rivals[i].position_m.x;
    seen.rival_y_m[i] = rivals[i].position_m.y;
    seen.rival_vx_mps[i] = rivals[i].velocity_mps.x;
    seen.rival_vy_mps[i] = rivals[i].velocity_mps.y;
  }
}

}  // namespace

SensorSet SensorSet::make(const chicane_sensors* chosen) {
  const chicane_sensors sensors = chosen == nullptr ? chicane_sensors{} : *chosen;
  const auto angles_rad = list_or("range_angles_rad", sensors.range_angles_rad,
                                  sensors.range_angle_count, default_angles_rad);
  const Result<RangeFinders> finders = RangeFinders::aim(angles_rad);
  if (!finders) {
    refuse(within("`range_angles_rad`", finders.error()));
  }
  const auto ahead_m =
      list_or("road_ahead_m", sensors.road_ahead_m, sensors.road_ahead_count, default_road_ahead_m);
  for (const float distance_m : ahead_m) {
    if (!(distance_m >= 0 && distance_m <= max_look_ahead_m)) {
      refuse(fail("`road_ahead_m` has {}; expected 0 to {}", distance_m, max_look_ahead_m));
    }
  }
  return {*finders, angles_rad, ahead_m};
}

[[gnu::noinline]] void SensorSet::read(const RoadSurvey& survey,
                                       std::span<const Viewpoint> viewpoints) const {
  const std::size_t count = viewpoints.size();
  std::array<Bearings, max_sensing_cars> bearings;
  for (std::size_t i = 0; i < count; ++i) {
    const World& world = *viewpoints[i].world;
    bearings[i] = take_bearings(world.track(), world.state.cars[viewpoints[i].seat]);
  }
  std::array<ForEachRay, max_sensing_cars> ranges_m;
  finders_.measure(survey.edges, std::span(bearings).first(count),
                   viewpoints.front().world->simd_path, ranges_m);
  for (std::size_t i = 0; i < count; ++i) {
    const auto [world, seat, seen] = viewpoints[i];
    const CarState& car = world->state.cars[seat];
    const RoadPoints road = survey.profile.look_ahead(bearings[i], road_ahead_m_);
    read_car(world->model_of(car), car, bearings[i], *seen);
    std::memcpy(seen->range_m, ranges_m[i].data(), sizeof seen->range_m);
    read_rivals(*world, seat, bearings[i], *seen);
    read_road(road, *seen);
  }
}

double race_time_s(const World& world) {
  const double ticks =
      static_cast<double>(world.state.tick) - static_cast<double>(world.scene.settings.start_tick);
  return ticks / ticks_per_second;
}

chicane_progress progress_of(const World& world, std::uint32_t seat, const Score& score) {
  const BodyState& body = world.state.cars[seat].body;
  const Position place_m = world.track().spec().origin_m + body.position_m;
  return {.time_s = race_time_s(world),
          .distance_m = score.distance_m,
          .last_lap_s = score.last_lap ? to_seconds(score.last_lap->time_us) : 0,
          .best_lap_s = to_seconds(score.best_lap_us.value_or(0)),
          .x_m = place_m.x,
          .y_m = place_m.y,
          .z_m = place_m.z,
          .yaw_rad = yaw_rad(body.orientation),
          .laps = score.last_lap ? score.last_lap->number : 0,
          .position = score.position};
}

}  // namespace chicane
