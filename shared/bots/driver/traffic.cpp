#include "shared/bots/driver/traffic.hpp"

#include "shared/bots/driver/caution.hpp"
#include "shared/bots/driver/following.hpp"

namespace chicane {
namespace {

// How far to look: past the longest braking distance, and as far back as a car can lunge from.
constexpr float horizon_s = 5;
constexpr float least_horizon_m = 40;

/// A car that allows this much more than the present speed holds nobody up.
constexpr float unhindered_mps = 10;

/// Between the sides of two cars: the room to leave, and the room to brake for.
constexpr float side_room_m = 0.9F;
constexpr float least_side_room_m = 0.35F;

/// A car's drift is projected this far.
constexpr float foresight_s = 0.8F;
/// A car counts as alongside this long, and this far, before it is.
constexpr float alongside_s = 1.5F;
constexpr float alongside_margin_m = 1.5F;
/// A car that is offset by less than this share of the two cars' width is behind, not alongside.
constexpr float alongside_share = 0.7F;

/// A corner is claimed this long before it, and fully if it would take this side acceleration.
constexpr float claim_s = 1.5F;
constexpr float claim_mps2 = 8;

/// Standing close behind a wreck, a car edges round it.
constexpr float edging_mps = 2;
constexpr float creep_gap_m = 1;
/// For this long after the start, a car that stands still is only waiting to get away.
constexpr Tick getaway_ticks = Tick{4} * ticks_per_second;

float course_offset_m(const Situation& now, const Course& course, float station_m) {
  return now.plan.at(station_m, course.lane).offset_m + course.nudge_m;
}

/// Whether the course runs into the rival, where it is or where it is drifting to.
bool is_in_the_way(const Situation& now, const Course& course, const Rival& rival) {
  const Waypoint here = now.plan.at(now.car.place.station_m, course.lane);
  const Waypoint there = now.plan.at(rival.station_m, course.lane);
  // Nearby, the car keeps the error that it has now. Farther on, it will be on its course.
  const float settled = saturate((rival.gap_m - rival.touch_m) / (now.speed_mps + edging_mps));
  const float mine_m =
      there.offset_m + lerp(now.car.place.offset_m - here.offset_m, course.nudge_m, settled);
  const Vec2 forward = now.plan.section_near(rival.station_m).forward;
  const float course_drift_mps = cross(forward, there.direction) * rival.speed_mps;
  const float apart_m = rival.offset_m - mine_m;
  const float soon_m = apart_m + (rival.drift_mps - course_drift_mps) * foresight_s / 2;
  return apart_m * soon_m < 0 ||
         min(abs(apart_m), abs(soon_m)) < rival.beside_m + least_side_room_m;
}

/// Whether the car can edge round a rival that is standing close in front of it.
bool can_creep_past(const Situation& now, const Course& course, const Rival& rival) {
  const float clear_m = rival.beside_m + least_side_room_m;
  const float nose_m = now.car.place.offset_m +
                       cross(now.section().forward, now.nose) * now.spec().chassis.length_m / 2;
  return rival.is_standing() &&
         abs(rival.offset_m - course_offset_m(now, course, rival.station_m)) > clear_m &&
         (rival.gap_m > rival.touch_m + creep_gap_m || abs(rival.offset_m - nose_m) > clear_m);
}

void keep_clear(const Rival& rival, bool passes_on_right, Traffic& traffic) {
  const float room_m = rival.beside_m + side_room_m;
  if (passes_on_right) {
    traffic.car_on_left = true;
    traffic.high_m = min(traffic.high_m, rival.offset_m - room_m);
  } else {
    traffic.car_on_right = true;
    traffic.low_m = max(traffic.low_m, rival.offset_m + room_m);
  }
}

bool is_alongside(const Situation& now, const Rival& rival) {
  const float closing_mps = flip_sign(now.speed_mps - rival.speed_mps, rival.gap_m);
  const float reach_m = rival.touch_m + alongside_margin_m + max(closing_mps, 0) * alongside_s;
  const float apart_m = abs(rival.offset_m - now.car.place.offset_m);
  return abs(rival.gap_m) < reach_m &&
         (apart_m > rival.beside_m * alongside_share || abs(rival.gap_m) < rival.touch_m);
}

/// A corner belongs to the car that is ahead, and its inside counts as a head start. Both drivers
/// judge it at the same place, so they agree.
bool rival_has_claim(const Situation& now, const Rival& rival) {
  const float speed_mps = (now.speed_mps + rival.speed_mps) / 2;
  const float middle_m = now.car.place.station_m + max(rival.gap_m, 0);
  const float turn_per_m = now.plan.at(middle_m + max(speed_mps, 0) * claim_s, 0).road.turn_per_m;
  const float inside = clamp_magnitude(turn_per_m * square(speed_mps) / claim_mps2, 1);
  const float head_start_m = flip_sign(rival.touch_m, rival.offset_m - now.car.place.offset_m);
  return rival.gap_m + inside * head_start_m + (rival.speed_mps - now.speed_mps) * claim_s / 2 > 0;
}

/// Keeps to the side that the course is on, unless only the other has room.
bool passes_wreck_on_right(const Situation& now, const Course& course, const Rival& wreck) {
  const CrossSection& section = now.plan.section_near(wreck.station_m);
  const float left_m = section.left.road_m - wreck.offset_m;
  const float right_m = section.right.road_m + wreck.offset_m;
  const bool both_fit = min(left_m, right_m) > wreck.beside_m + 2 * side_room_m;
  return both_fit ? wreck.offset_m > course_offset_m(now, course, now.car.place.station_m)
                  : right_m > left_m;
}

float speed_behind_mps(const Situation& now, const Course& course, const Rival& rival,
                       float braking_mps2) {
  return max(following_speed_mps(now, rival, braking_mps2),
             can_creep_past(now, course, rival) ? edging_mps : 0);
}

/// Whether a rival is to be followed even if it is not in the way: because a flag says so, or
/// because it is between the driver and the pit entry.
bool must_stay_behind(const Situation& now, const Restraints& restraints, const Rival& rival) {
  const bool bars_entry = restraints.pit_side * (rival.offset_m - now.car.place.offset_m) > 0 &&
                          rival.gap_m > -rival.touch_m &&
                          pit_station_m(now.world.track(), now.car.place.station_m) <
                              now.world.track().pit_lane()->wall_from_m;
  return (bars_entry || (forbids_passing(restraints.flag) && rival.gap_m > 0)) &&
         !is_in_trouble(now, rival);
}

void follow(const Situation& now, const Course& course, const Rival& rival, bool stays_behind,
            Traffic& traffic) {
  const float speed_mps = speed_behind_mps(now, course, rival, traffic.braking_mps2);
  if (speed_mps < min(traffic.most_mps, now.speed_mps + unhindered_mps) &&
      (stays_behind || is_in_the_way(now, course, rival))) {
    traffic.most_mps = speed_mps;
    traffic.leader = rival;
  }
}

void keep_nearest(std::optional<Rival>& nearest, const Rival& rival) {
  if (!nearest || rival.gap_m < nearest->gap_m) {
    nearest = rival;
  }
}

}  // namespace

Traffic survey_traffic(const Situation& now, const Course& course, const Restraints& restraints) {
  const float half_width_m = now.spec().chassis.width_m / 2;
  Traffic traffic{.most_mps = no_limit_mps,
                  .wary_mps = no_limit_mps,
                  .braking_mps2 = usable_braking_mps2(now, course),
                  .low_m = half_width_m - now.section().right.barrier_m,
                  .high_m = now.section().left.barrier_m - half_width_m};
  const float horizon_m = max(now.speed_mps * horizon_s, least_horizon_m);
  std::optional<Rival> wreck;
  if (is_behind_pit_wall(now.world, now.car)) {
    return traffic;
  }

  for (const CarState& other : now.world.state.cars) {
    const float gap_m =
        station_gap_m(now.world.track(), now.car.place.station_m, other.place.station_m);
    if (&other == &now.car || !other.is(CarFlag::present) || gap_m > horizon_m ||
        gap_m < -least_horizon_m || is_behind_pit_wall(now.world, other)) {
      continue;
    }
    const Rival rival = observe_rival(now, other, gap_m);
    if (is_alongside(now, rival)) {
      keep_clear(rival, rival.offset_m > now.car.place.offset_m, traffic);
      traffic.must_yield = traffic.must_yield || rival_has_claim(now, rival);
    }
    if (gap_m > 0 && (rival.is_standing() || rival.is_sideways) && !other.is(CarFlag::off_track)) {
      keep_nearest(wreck, rival);
    }
    if (const bool stays_behind = must_stay_behind(now, restraints, rival);
        stays_behind || rival.gap_m > rival.touch_m / 4) {
      follow(now, course, rival, stays_behind, traffic);
    }
    if (rival.gap_m > rival.touch_m) {
      keep_nearest(traffic.next_ahead, rival);
    }
  }
  if (wreck && now.world.state.tick > now.world.scene.settings.start_tick + getaway_ticks) {
    traffic.wary_mps = wary_speed_mps(*wreck, traffic.braking_mps2);
    if (!traffic.car_on_left && !traffic.car_on_right) {
      keep_clear(*wreck, passes_wreck_on_right(now, course, *wreck), traffic);
    }
  }
  return traffic;
}

float allowed_speed_mps(const Situation& now, const Course& course, const Traffic& traffic) {
  if (!traffic.leader) {
    return traffic.wary_mps;
  }
  const CarState& other = now.world.state.cars[traffic.leader->seat];
  if (!other.is(CarFlag::present)) {
    return traffic.wary_mps;
  }
  const Rival leader = observe_rival(
      now, other, station_gap_m(now.world.track(), now.car.place.station_m, other.place.station_m));
  return min(speed_behind_mps(now, course, leader, traffic.braking_mps2), traffic.wary_mps);
}

void make_room_to_pass(const Situation& now, const Course& course, Traffic& traffic) {
  if (course.next_lane == 0 || !traffic.next_ahead || traffic.car_on_left || traffic.car_on_right) {
    return;
  }
  const Rival& rival = *traffic.next_ahead;
  const bool is_out = (now.car.place.offset_m - rival.offset_m) * course.next_lane > 0;
  if (is_out && rival.gap_m < rival.touch_m + now.speed_mps * foresight_s) {
    keep_clear(rival, course.next_lane < 0, traffic);
  }
}

}  // namespace chicane
