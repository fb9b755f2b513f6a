#include "shared/bots/driver/moving_over.hpp"

namespace chicane {
namespace {

// How the course moves sideways. The acceleration is for a car with all of its grip to spare.
constexpr float hardest_swerve_mps2 = 4;
constexpr float least_swerve_grip = 0.25F;
constexpr float most_drift_mps = 3;
constexpr float steepest_drift = 0.2F;
constexpr float arrival_s = 0.5F;
constexpr float drift_response_s = 0.15F;
constexpr float least_lane_width_m = 1;
constexpr float least_edge_room_m = 0.3F;
/// Slower than this, the course moves at once, and the car steers for it as it can.
constexpr float walking_mps = 3;
/// From this speed, a change of lane is as quick as it gets.
constexpr float brisk_mps = 25;

/// Moves a value towards a goal, as fast as still lets it come to rest there. Returns its
/// acceleration.
float glide(float& value, float& rate, float goal, float most_rate, float most_acceleration,
            float elapsed_s) {
  const float distance = abs(goal - value);
  const float wanted =
      min(min(sqrt(most_acceleration * distance), distance / arrival_s), most_rate);
  const float acceleration = clamp_magnitude(
      (flip_sign(wanted, goal - value) - rate) / drift_response_s, most_acceleration);
  rate = flush_tiny(rate + acceleration * elapsed_s);
  value = flush_tiny(value + rate * elapsed_s);
  return acceleration;
}

/// The change of offset for each unit of lane, on one side of the racing line.
float lane_width_m(const Situation& now, float side, float ahead_s) {
  const float station_m = now.car.place.station_m + now.speed_mps * ahead_s;
  const float lane = flip_sign(1.0F, side);
  return (now.plan.at(station_m, lane).offset_m - now.plan.at(station_m, 0).offset_m) * lane;
}

/// The least move from a lane that is clear of other cars, and stays on the road.
float clear_nudge_m(const Situation& now, const Traffic& traffic, float lane) {
  const float lane_m = now.plan.at(now.car.place.station_m, lane).offset_m;
  // Between two cars that leave too little room, the middle is the best there is.
  const float clear_m = traffic.low_m < traffic.high_m
                            ? clamp(lane_m, traffic.low_m, traffic.high_m)
                            : (traffic.low_m + traffic.high_m) / 2;
  const float inset_m = now.spec().chassis.width_m / 2 + least_edge_room_m;
  float nudge_m = clear_m - lane_m;
  // The lane itself may be on its way to the edge.
  for (const float ahead_s : glances_s) {
    const float station_m = now.car.place.station_m + now.speed_mps * ahead_s;
    const CrossSection& section = now.plan.section_near(station_m);
    const float there_m = now.plan.at(station_m, lane).offset_m;
    nudge_m = clamp(nudge_m, min(inset_m - section.right.road_m - there_m, 0),
                    max(section.left.road_m - inset_m - there_m, 0));
  }
  return nudge_m;
}

}  // namespace

void MovingOver::plan_move(const Situation& now, const Course& course, const Traffic& traffic) {
  const auto width_on = [&](float side) {
    LaneWidth width{.here_m = lane_width_m(now, side, 0), .widest_m = least_lane_width_m};
    for (const float ahead_s : glances_s) {
      width.widest_m = max(width.widest_m, abs(lane_width_m(now, side, ahead_s)));
    }
    return width;
  };
  // A nudge for the lane that is being left would add to the move, and carry the car off the road.
  const float coming_lane =
      lerp(course.lane, course.next_lane, saturate(now.speed_mps / brisk_mps));
  move_ = {.left = width_on(1),
           .right = width_on(-1),
           .nudge_m = clear_nudge_m(now, traffic, coming_lane),
           .most_mps = min(now.speed_mps * steepest_drift, most_drift_mps),
           .most_mps2 = max(now.spare_grip(course.lane), least_swerve_grip) * now.ground_grip *
                        min(now.form.world_grip, 1) * hardest_swerve_mps2};
}

void MovingOver::advance(const Situation& now, Course& course) {
  // A blend of two lines never leaves the road, so a change of lane is a change of that blend. It
  // glides in the metres of the widest place ahead.
  const auto metres_of = [&](float lane) { return lane * move_.side(lane).widest_m; };
  float lane_m = metres_of(course.lane);
  const float lane_mps2 = glide(lane_m, lane_mps_, metres_of(course.next_lane), move_.most_mps,
                                move_.most_mps2, now.elapsed_s);
  const LaneWidth& width = move_.side(lane_m);
  course.lane = clamp_magnitude(lane_m / width.widest_m, 1);

  if (now.speed_mps < walking_mps && move_.nudge_m != 0) {
    course.nudge_m = move_.nudge_m;
  }
  // An ace often turns a move back. Its lane and its nudge then go the same way, and both at their
  // full rates would carry it off the road.
  const float taken_mps =
      now.talent.is_ace
          ? clamp(flip_sign(lane_mps_, move_.nudge_m - course.nudge_m), 0, move_.most_mps)
          : 0;
  const float nudge_mps2 = glide(course.nudge_m, nudge_mps_, move_.nudge_m,
                                 move_.most_mps - taken_mps, move_.most_mps2, now.elapsed_s);

  const float share = width.here_m / width.widest_m;
  course.drift_mps = lane_mps_ * share + nudge_mps_;
  course.swerve_mps2 = lane_mps2 * share + nudge_mps2;
}

}  // namespace chicane
