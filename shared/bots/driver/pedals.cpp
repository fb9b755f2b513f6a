#include "shared/bots/driver/pedals.hpp"

#include <algorithm>

namespace chicane {
namespace {

// Boost and an open wing need a clear road for this long, traction for this much throttle, and a
// corner that uses no more of the grip than this.
constexpr float clear_road_s = 0.8F;
constexpr float flat_out_throttle = 1.3F;
constexpr float flat_out_use = 0.4F;
/// An ace starts to boost with this much in the store.
constexpr float boost_burst_share = 0.1F;

/// A car that runs wider than this slows until it has the grip to come back.
constexpr float usual_error_m = 0.7F;
constexpr float aces_error_m = 1.2F;

/// The speed for turning round, and the error of heading at which it takes over from racing.
constexpr float manoeuvre_mps = 5;
constexpr float lost_heading_rad = 0.7F;
constexpr float off_road_mps = 18;
/// Slower than this, a car that has to wait holds its brakes.
constexpr float standing_mps = 0.7F;

/// The share of the spare grip that the throttle takes.
constexpr float traction_share = 0.9F;
/// An ace asks for this many times the spare grip, and lets the assists find each wheel's limit.
/// So does any driver's brake, where the plan's speeds are only scaled to the grip and the ballast.
constexpr float abs_trust = 1.6F;
constexpr float tcs_trust = 5;
/// With less grip than this, the engine's braking would spin a car that drives its rear wheels.
constexpr float declutching_grip = 0.75F;
/// A car that is manoeuvring may pull away this hard, however tightly it is turning.
constexpr float pull_away_mps2 = 2;
/// A car that is past the limit still has to slow down, with this share of its full braking.
constexpr float least_braking_share = 0.5F;
/// In a corner that uses this much of the grip, not even an emergency gets more than is spare.
constexpr float stamping_use = 0.6F;
/// Between these slip ratios a pedal is let up to this share, where no assist does it.
constexpr float slipping_share = 0.2F;
constexpr float first_slip = 0.15F;
constexpr float last_slip = 0.5F;

/// The speed to be at when the response time is up.
float goal_mps(const Situation& now, const Course& course, const Aim& aim) {
  float speed_mps = course.most_mps;
  // The nearer limit holds the car back until it has really passed the apex.
  for (const float ahead_s : {response_s, response_s / 3}) {
    for (const float lane : {course.lane, course.next_lane}) {
      speed_mps = min(speed_mps, now.limit_mps(now.ahead(ahead_s, lane)));
    }
  }
  if (aim.wide_m > (now.talent.is_ace ? aces_error_m : usual_error_m) && aim.effort.use() > 1) {
    speed_mps = min(speed_mps, max(now.speed_mps / sqrt(aim.effort.use()), manoeuvre_mps));
  }
  if (now.is_off_road()) {
    speed_mps = min(speed_mps, off_road_mps);
  }
  return abs(aim.heading_error_rad) > lost_heading_rad ? min(speed_mps, manoeuvre_mps) : speed_mps;
}

struct EngineForce {
  float closed_n;  // Negative.
  float open_n;
};

EngineForce engine_force(const Situation& now) {
  const EngineSpec& engine = now.spec().engine;
  const float per_nm =
      overall_ratio(now.spec().gearbox, std::max(now.car.gear, 1)) / now.model.drive().radius_m;
  const float revs = now.car.engine_radps / (engine.limit_rpm * radps_per_rpm);
  return {-engine.braking_nm * revs * per_nm,
          max(engine_torque_nm(engine, now.car.engine_radps) * per_nm, 1)};
}

/// The share of a pedal that is left once a wheel slips too much. `sign` is -1 for the brake.
float ease_for_slip(const Situation& now, float sign) {
  float slip = 0;
  for (const float ratio : now.car.wheels.slip.x) {
    slip = max(slip, ratio * sign);
  }
  return lerp(1.0F, slipping_share, saturate((slip - first_slip) / (last_slip - first_slip)));
}

/// The share of either pedal that a slide leaves.
float ease_for_slide(const Situation& now, const Aim& aim) {
  return saturate(1 - slide(now, aim.effort));
}

float brake_for(const Situation& now, const Course& course, const Aim& aim, float force_n,
                float engine_n) {
  Road straight = aim.road;
  straight.turn_per_m = 0;
  float most_n = max(now.form.handling.spare_braking_n(aim.effort),
                     least_braking_share * now.form.handling.spare_braking_n(
                                               now.form.handling.effort(straight, now.speed_mps)));
  if (now.form.has_abs && (now.talent.is_ace || now.form.planned_grip < 1)) {
    most_n *= abs_trust;
  }
  // The car ahead may be standing on its brakes, which with ABS gives more than is spare.
  if (now.form.has_abs && course.most_mps < now.speed_mps) {
    most_n =
        lerp(now.form.handling.full_brake_n(), most_n, saturate(aim.effort.use() / stamping_use));
  }
  const float brake = (min(force_n, most_n) + engine_n) / now.form.handling.full_brake_n();
  return saturate(brake) * ease_for_slide(now, aim) *
         (now.form.has_abs ? 1 : ease_for_slip(now, -1));
}

/// The most that the tyres should be asked to push.
float traction_n(const Situation& now, const Aim& aim) {
  const float spare_n =
      traction_share * now.form.handling.spare_traction_n(aim.effort) * ease_for_slide(now, aim);
  if (now.speed_mps >= manoeuvre_mps) {
    return spare_n;
  }
  return max(spare_n, now.form.handling.resistance_n(aim.road, now.speed_mps) +
                          now.form.handling.mass_kg() * pull_away_mps2 * aim.road.grip);
}

/// The store recharges only while the button is up, so an ace lets go of an empty one.
bool is_worth_boosting(const Situation& now) {
  const BoostSpec& boost = now.spec().boost;
  return boost.power_w > 0 && (!now.talent.is_ace || now.car.is(CarFlag::boosting) ||
                               now.car.boost_j > boost_burst_share * boost.capacity_j);
}

}  // namespace

Pedals work_pedals(const Situation& now, const Course& course, const Aim& aim) {
  if (course.most_mps < standing_mps && now.speed_mps < standing_mps) {
    return {.brake = 1};
  }
  const float wanted_mps2 = (goal_mps(now, course, aim) - now.velocity_mps.x) / response_s;
  const float wanted_n = now.form.handling.mass_kg() * wanted_mps2 +
                         now.form.handling.resistance_n(aim.road, now.speed_mps);
  const EngineForce engine = engine_force(now);
  if (wanted_n < 0 && now.form.world_grip < declutching_grip) {
    return {.brake = brake_for(now, course, aim, -wanted_n, 0), .clutch = true};
  }
  if (wanted_n < engine.closed_n) {
    return {.brake = brake_for(now, course, aim, -wanted_n, engine.closed_n)};
  }

  const auto throttle_within = [&](float most_n) {
    return (min(wanted_n, most_n) - engine.closed_n) / (engine.open_n - engine.closed_n);
  };
  const float sure_n = traction_n(now, aim);
  const float throttle =
      throttle_within(sure_n * lerp(1.0F, tcs_trust, now.form.has_tcs ? now.form.daring : 0));
  const bool is_clear = now.limit_mps(now.ahead(clear_road_s, course.lane)) > now.speed_mps;
  const bool flat_out =
      throttle_within(sure_n) > flat_out_throttle && aim.effort.use() < flat_out_use && is_clear;
  return {.throttle = clamp(throttle, 0, now.talent.throttle) *
                      (now.form.has_tcs ? 1 : ease_for_slip(now, 1)),
          .boost = flat_out && is_worth_boosting(now),
          .drs = flat_out && now.spec().aero.drs_drag_cut > 0};
}

}  // namespace chicane
