#include "client/capi/observation_bounds.hpp"

#include <algorithm>
#include <span>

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

}  // namespace

void bound_observations(const LocalScene& scene, chicane_observation& low,
                        chicane_observation& high) {
  using Seen = chicane_observation;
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
  }
}

}  // namespace chicane
