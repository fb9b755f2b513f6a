#include "client/capi/observation_bounds.hpp"

#include <algorithm>
#include <span>

#include "client/capi/endurance_readings.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

/// The physics holds each of a velocity's three components to `max_speed_mps`.
constexpr float speed_bound_mps = 1.75F * max_speed_mps;

// By the limits of a car file: the steering lock, and the deepest dents of the largest body.
constexpr float steer_bound_rad = 1.1F;
constexpr float damage_bound_m = 2.8F;

/// How far a blow can put a car's centre beyond a barrier, for a tick.
constexpr float barrier_give_m = 2;

/// The largest of each that a track has.
struct TrackExtremes {
  float length_m = 30'000;
  float track_position = 25;
  float to_middle_m = 100;  // From a car to the middle of the road.
  float curvature_per_m = 0.5F;
  float width_m = 100;
};

TrackExtremes extremes_of(const Track& track) {
  TrackExtremes most;
  most.length_m = max(most.length_m, track.length_m());
  for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
    const TrackSegment& from = track.segment(index);
    const TrackSegment& to = track.segment(track.next(index));
    const float from_width_m = from.left_road_m + from.right_road_m;
    const float to_width_m = to.left_road_m + to.right_road_m;
    const float barrier_m = std::max(
        {from.left_barrier_m, from.right_barrier_m, to.left_barrier_m, to.right_barrier_m});
    const float to_middle_m = barrier_m + barrier_give_m + max(from_width_m, to_width_m) / 2;
    const float turn = abs(cross(from.forward, from.next_forward));
    most.track_position = max(most.track_position, 2 * to_middle_m / min(from_width_m, to_width_m));
    most.to_middle_m = max(most.to_middle_m, to_middle_m);
    // These two get a little room for rounding.
    most.curvature_per_m = max(most.curvature_per_m, 1.01F * turn / from.length_m);
    most.width_m = max(most.width_m, 1.01F * from_width_m);
  }
  return most;
}

/// Sets a reading's two bounds, or those of each in an array.
class BoundWriter {
 public:
  BoundWriter(chicane_observation& low, chicane_observation& high) : low_(low), high_(high) {}

  template <class Reading>
  void between(Reading chicane_observation::* reading, float least, float most) const {
    fill(low_.*reading, least);
    fill(high_.*reading, most);
  }

  template <class Reading>
  void within(Reading chicane_observation::* reading, float most) const {
    between(reading, -most, most);
  }

 private:
  static void fill(float& reading, float value) { reading = value; }
  static void fill(std::span<float> readings, float value) { std::ranges::fill(readings, value); }

  chicane_observation& low_;
  chicane_observation& high_;
};

using Seen = chicane_observation;

void bound_endurance(const BoundWriter& bound, const TrackExtremes& track) {
  bound.between(&Seen::fuel, 0, 1);
  bound.between(&Seen::fuel_kg, 0, max_tank_kg);
  bound.between(&Seen::fuel_laps, 0, max_sensed_laps);
  bound.between(&Seen::compound, 0, CHICANE_TYRES_WET);
  bound.between(&Seen::tyre_wear, 0, 1);
  bound.between(&Seen::tyre_grip, 0, max_grip);
  bound.between(&Seen::wetness, 0, 1);
  bound.between(&Seen::road_wetness, 0, 1);
  bound.between(&Seen::rain, 0, 1);
  bound.between(&Seen::rain_forecast, 0, 1);
  bound.within(&Seen::pit_side, 1);
  for (const auto reading : {&Seen::pit_entry_m, &Seen::pit_line_m, &Seen::pit_exit_m}) {
    bound.between(reading, 0, track.length_m);
  }
  bound.between(&Seen::pit_box_m, -max_pit_lane_m, track.length_m);
  bound.between(&Seen::pit_limit_mps, 0, no_speed_limit_mps);
  bound.between(&Seen::pit_phase, 0, CHICANE_PIT_SERVED);
  bound.between(&Seen::service_s, 0, static_cast<float>(UINT16_MAX) / ticks_per_second);
  bound.between(&Seen::speed_limit_mps, 0, no_speed_limit_mps);
  for (const auto reading : {&Seen::stops, &Seen::stops_owed, &Seen::drive_throughs}) {
    bound.between(reading, 0, max_sensed_count);
  }
  bound.between(&Seen::flag, 0, CHICANE_FLAG_SAFETY_CAR);
  bound.between(&Seen::laps_left, 0, max_sensed_laps);
  bound.between(&Seen::time_left_s, 0, max_sensed_time_s);
}

}  // namespace

std::array<chicane_observation, 2> bound_observations(const LocalScene& scene) {
  Seen low{};
  Seen high{};
  const TrackExtremes track = extremes_of(*scene.venue.track);
  const BoundWriter bound(low, high);
  bound.within(&Seen::speed_mps, speed_bound_mps);
  bound.within(&Seen::side_speed_mps, speed_bound_mps);
  bound.within(&Seen::yaw_rate_radps, max_spin_radps);
  bound.within(&Seen::heading_rad, pi);
  bound.within(&Seen::track_position, track.track_position);
  bound.between(&Seen::station_m, 0, track.length_m);
  bound.between(&Seen::off_track, 0, 1);
  bound.within(&Seen::steer_rad, steer_bound_rad);
  bound.between(&Seen::engine_rpm, 0, max_sensed_rpm);
  bound.between(&Seen::gear, -1, max_gears);
  bound.between(&Seen::boost, 0, 1);
  bound.between(&Seen::slipstream, 0, 1);
  bound.between(&Seen::damage_m, 0, damage_bound_m);
  bound.within(&Seen::wheel_speed_mps, max_sensed_wheel_mps);
  bound.between(&Seen::range_m, 0, sensor_range_m);
  bound.within(&Seen::road_curvature_per_m, track.curvature_per_m);
  bound.between(&Seen::road_width_m, 0, track.width_m);
  bound.between(&Seen::rival_distance_m, 0, sensor_range_m);
  // Turning a vector into the car's axes can round it up.
  bound.within(&Seen::rival_x_m, sensor_range_m + 1);
  bound.within(&Seen::rival_y_m, sensor_range_m + 1);
  bound.within(&Seen::rival_vx_mps, 2 * speed_bound_mps);
  bound.within(&Seen::rival_vy_mps, 2 * speed_bound_mps);

  const std::span<const float> ahead_m = scene.sensors.road_ahead_m();
  for (std::size_t i = 0; i < CHICANE_ROAD_POINTS; ++i) {
    const float reach_m =
        (i < ahead_m.size() ? ahead_m[i] : 0) + track.to_middle_m + track.width_m / 2;
    low.road_x_m[i] = low.road_y_m[i] = -reach_m;
    high.road_x_m[i] = high.road_y_m[i] = reach_m;
    // The way through the pit lane is no further from the middle than a car can be.
    low.pit_x_m[i] = low.pit_y_m[i] = -reach_m - track.to_middle_m;
    high.pit_x_m[i] = high.pit_y_m[i] = reach_m + track.to_middle_m;
  }
  bound_endurance(bound, track);
  return {low, high};
}

}  // namespace chicane
