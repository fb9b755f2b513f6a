#include "shared/bots/driver/steering.hpp"

namespace chicane {
namespace {

/// A corner is steered for early: by the input's delay, and by a share of the car's lag.
constexpr float delay_s = 0.08F;
constexpr float preview_per_lag = 0.6F;

// The outer loop turns onto a new heading within one stretch of road, and that heading rejoins the
// course after a longer one. The first is never so short that the car's own lag makes it weave.
constexpr float least_turn_s = 0.35F;
constexpr float least_turn_m = 1.7F;
constexpr float turn_per_lag = 1.7F;
constexpr float rejoin_per_turn = 2.6F;
constexpr float steepest_rejoin_rad = 0.6F;

/// The inner loop's bandwidth: as high as is well damped when the input is 12 ticks late.
constexpr float yaw_response_per_s = 6;
/// Front tyres that are all but off the ground must not be given endless lock.
constexpr float most_damping_s = 0.3F;
/// Opposite lock starts at this share of the rear tyres' peak slip.
constexpr float catch_share = 0.7F;
/// At 1 the front tyres would keep their force, and only hold the slide. More ends it.
constexpr float catch_gain = 1.8F;

// The trim learns a steady error of yaw, and forgets it slowly.
constexpr float trim_per_s = 2;
constexpr float trim_fade_per_s = 0.5F;
constexpr float most_trim_rad = 0.08F;

/// The model of the car errs on the safe side, so steering may ask a little more than it allows.
constexpr float most_use = 1.1F;
/// An ace's plan spends all that the model allows.
constexpr float aces_most_use = 1.3F;

/// Slower than this, the direction of travel says little.
constexpr float steering_floor_mps = 4;

/// Positive to the left.
float angle_between(Vec2 from, Vec2 to) {
  return atan2(cross(from, to), dot(from, to));
}

/// The direction in which a point on the car's centre line travels, from the nose.
float travel_angle_rad(const Situation& now, float ahead_m) {
  return atan2(now.velocity_mps.y + now.car.body.spin_radps.z * ahead_m,
               max(now.velocity_mps.x, steering_floor_mps));
}

/// Linear at first, and about twice that at the peak.
float slip_for(const AxleEffort& axle) {
  const float side_n = clamp_magnitude(axle.side_n, axle.grip.side_n);
  return side_n / axle.grip.stiffness_n * (1 + square(square(side_n / axle.grip.side_n)));
}

/// How long the car's path takes to follow its nose. Soft tyres and speed both lengthen it.
float lag_s(const Situation& now, const Road& road) {
  const Effort effort = now.form.handling.effort({.grip = road.grip}, now.speed_mps);
  return now.form.handling.mass_kg() * now.speed_mps /
         (effort.front.grip.stiffness_n + effort.rear.grip.stiffness_n);
}

float rear_angle_rad(const Situation& now) {
  const ChassisSpec& chassis = now.spec().chassis;
  return travel_angle_rad(now, chassis.cg_to_front_axle_m - chassis.wheelbase_m);
}

}  // namespace

Aim take_aim(const Situation& now, const Course& course) {
  const Waypoint here = now.plan.at(now.car.place.station_m, course.lane);
  const float error_m = now.car.place.offset_m - here.offset_m - course.nudge_m;
  const float car_lag_s = lag_s(now, here.road);
  const float turn_m =
      max(now.speed_mps * max(car_lag_s * turn_per_lag, least_turn_s), least_turn_m);
  const float rejoin_m = turn_m * rejoin_per_turn;
  const float slope =
      course.drift_mps / max(now.speed_mps, steering_floor_mps) - error_m / rejoin_m;
  const float heading_error_rad = wrap_angle(angle_between(now.nose, here.direction) +
                                             clamp_magnitude(atan(slope), steepest_rejoin_rad));

  Road road = now.ahead(delay_s + preview_per_lag * car_lag_s, course.lane).road;
  const float wide_m = max(flip_sign(-error_m, road.turn_per_m), 0);
  road.turn_per_m += (heading_error_rad - travel_angle_rad(now, 0)) / turn_m +
                     course.swerve_mps2 / square(max(now.speed_mps, steering_floor_mps));
  road.grip = now.grip_on(road);
  return {road, now.form.handling.effort(road, now.speed_mps), heading_error_rad, wide_m};
}

float slide(const Situation& now, const Effort& effort) {
  return max(abs(rear_angle_rad(now)) / effort.rear.grip.peak_slip - 1, 0);
}

float Steering::steer(const Situation& now, const Aim& aim) {
  const ChassisSpec& chassis = now.spec().chassis;
  const float speed_mps = max(now.velocity_mps.x, steering_floor_mps);
  const Effort& effort = aim.effort;

  // To ask for more yaw than the tyres can follow is to ask for a spin.
  const float turn_per_m =
      aim.road.turn_per_m / max(effort.use() / (now.talent.is_ace ? aces_most_use : most_use), 1);
  const float steady_rad =
      atan(chassis.wheelbase_m * turn_per_m) + slip_for(effort.front) - slip_for(effort.rear);

  const float yaw_error_radps = turn_per_m * now.velocity_mps.x - now.car.body.spin_radps.z;
  const float yaw_per_steer =
      effort.front.grip.stiffness_n * chassis.cg_to_front_axle_m / chassis.yaw_inertia_kgm2;
  const float damping_rad =
      yaw_error_radps * min(yaw_response_per_s / yaw_per_steer, most_damping_s);

  const float rear_rad = rear_angle_rad(now);
  const float catch_rad =
      catch_gain * (rear_rad - clamp_magnitude(rear_rad, catch_share * effort.rear.grip.peak_slip));

  const float wanted_rad = steady_rad + damping_rad + catch_rad + trim_rad_;
  // Past their peak slip the front tyres only scrub.
  const float front_rad = travel_angle_rad(now, chassis.cg_to_front_axle_m);
  const float reach_rad = effort.front.grip.peak_slip + square(steering_floor_mps / speed_mps);
  const float angle_rad = clamp(wanted_rad, front_rad - reach_rad, front_rad + reach_rad);

  const float lock_rad = now.spec().steering.lock_rad;
  const bool answers = angle_rad == wanted_rad && abs(angle_rad) < lock_rad;
  const float error_rad = answers ? yaw_error_radps * chassis.wheelbase_m / speed_mps : 0;
  trim_rad_ += (error_rad * trim_per_s - trim_rad_ * trim_fade_per_s) * now.elapsed_s;
  trim_rad_ = flush_tiny(clamp_magnitude(trim_rad_, most_trim_rad));
  return clamp_magnitude(angle_rad / lock_rad, 1);
}

}  // namespace chicane
