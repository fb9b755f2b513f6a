#include "shared/bots/driver/following.hpp"

#include "shared/bots/driver/pedals.hpp"

namespace chicane {
namespace {

/// From bumper to bumper: in a queue, and with room to pull out from behind a wreck.
constexpr float queue_gap_m = 2;
constexpr float wreck_gap_m = 5;

constexpr float unfamiliar_headway_s = 0.3F;

constexpr float following_brake_share = 0.8F;
constexpr float mean_speed_share = 0.8F;
constexpr float least_braking_mps2 = 4;
/// The grip for braking is judged this far ahead.
constexpr float braking_preview_s = 0.8F;
/// From a decision to its effect on the tyres.
constexpr float reaction_s = 0.08F;

/// Any car may lose this much speed without a reason, and go on slowing for this long.
constexpr float surprise_mps = 15;
constexpr float slowing_s = 1;
/// It may take the corner that is this far ahead at this share of the driver's own speed.
constexpr float corner_preview_s = 2;
constexpr float timid_share = 0.7F;

/// A headway that another car has cut into is won back over this time, and sooner under braking.
constexpr float drop_back_s = 2;
constexpr float hurried_drop_back_s = 0.5F;

constexpr float past_wreck_mps = 25;

/// The least speed that the rival can be expected to slow to.
float slowest_mps(const Situation& now, const Rival& rival) {
  if (rival.is_sideways || rival.speed_mps < surprise_mps) {
    return 0;
  }
  const Waypoint ahead = now.plan.at(rival.station_m + rival.speed_mps * corner_preview_s, 0);
  return clamp(rival.speed_mps - rival.slowing_mps2 * slowing_s - surprise_mps, 0,
               timid_share * now.limit_mps(ahead));
}

}  // namespace

float usable_braking_mps2(const Situation& now, const Course& course) {
  const float station_m = now.car.place.station_m + now.speed_mps * braking_preview_s;
  Road road = now.plan.at(station_m, course.lane).road;
  road.grip = now.grip_on(road);
  // Downforce fades as the car slows. A corner leaves less too, but a driver who must will brake
  // and run wide.
  const float mean_mps = now.speed_mps * mean_speed_share;
  const float least_n = road.grip * now.form.handling.mass_kg() * least_braking_mps2;
  const float force_n =
      max(now.form.handling.spare_braking_n(now.form.handling.effort(road, mean_mps)), least_n) +
      max(now.form.handling.resistance_n(road, mean_mps), 0);
  return following_brake_share * force_n / now.form.handling.mass_kg();
}

float following_speed_mps(const Situation& now, const Rival& rival, float braking_mps2) {
  const float headway_s = now.talent.headway_s + (rival.is_unfamiliar ? unfamiliar_headway_s : 0);
  const float margin_m = rival.is_standing() || rival.is_sideways ? wreck_gap_m : queue_gap_m;
  const float clear_m = rival.gap_m - rival.touch_m - margin_m;
  const float room_m = clear_m - now.speed_mps * headway_s;
  // The headway pays for some of the driver's own lag. It has to anticipate the rest.
  const float lag_s =
      response_s + reaction_s - clamp(clear_m / max(now.speed_mps, 1), 0, headway_s);
  const float ahead_mps = max(rival.speed_mps - rival.slowing_mps2 * max(lag_s, 0), 0);
  if (room_m < 0) {
    const float urgency = saturate(2 * rival.slowing_mps2 / braking_mps2);
    return max(ahead_mps + room_m / lerp(drop_back_s, hurried_drop_back_s, urgency), 0);
  }
  const float floor_mps = min(slowest_mps(now, rival), ahead_mps);
  const float stopping_m =
      square(ahead_mps - floor_mps) / (2 * max(rival.slowing_mps2, braking_mps2));
  return floor_mps + sqrt(2 * braking_mps2 * (room_m + stopping_m));
}

float wary_speed_mps(const Rival& wreck, float braking_mps2) {
  return max(wreck.speed_mps, 0) + sqrt(square(past_wreck_mps) + braking_mps2 * wreck.gap_m);
}

}  // namespace chicane
