#include "shared/bots/driver/racecraft.hpp"

#include "shared/bots/driver/being_lapped.hpp"
#include "shared/bots/driver/caution.hpp"
#include "shared/bots/driver/overtaking.hpp"
#include "shared/bots/driver/pedals.hpp"
#include "shared/bots/driver/pitting.hpp"

namespace chicane {
namespace {

// How long a driver keeps to a lane: off the grid, to try a pass, after being alongside, and
// after the pits.
constexpr float grid_hold_s = 6;
constexpr float pass_hold_s = 2.5F;
constexpr float alongside_hold_s = 0.5F;
constexpr float rejoin_hold_s = 1.5F;

/// A driver who gives up a corner takes it at this share of its speed, and so drops behind.
constexpr float yielding_share = 0.92F;

}  // namespace

void Racecraft::survey(const Situation& now, const Race* race, const Restraints& restraints,
                       float since_last_s) {
  if (!started_) {
    start_from_here(now);
  }
  hold_s_ = max(hold_s_ - since_last_s, 0);
  restraints_ = restraints;
  traffic_ = survey_traffic(now, course_, restraints);
  Pursuers pursuers = mirrors_.look(now, race);
  if (restraints.pit_side != 0 || forbids_passing(restraints.flag)) {
    pursuers = {};
  }
  lapper_ = pursuers.lapper;
  if (!keeps_to_pit_side(now)) {
    choose_lane(now, pursuers);
    make_room_to_pass(now, course_, traffic_);
  }
  moving_over_.plan_move(now, course_, traffic_);
}

const Course& Racecraft::follow_course(const Situation& now) {
  moving_over_.advance(now, course_);
  course_.most_mps = allowed_speed_mps(now, course_, traffic_);
  if (lapper_) {
    course_.most_mps = yielding_speed_mps(now, *lapper_, course_.most_mps);
  }
  if (restraints_.flag != Flag::none) {
    course_.most_mps =
        min(course_.most_mps, cautious_speed_mps(now, restraints_.flag, course_.lane));
  }
  if (restraints_.pit_side != 0) {
    course_.most_mps = min(course_.most_mps, pitting_speed_mps(now));
  }
  if (traffic_.must_yield || (lapper_ && restraints_.flag == Flag::blue)) {
    const float limit_mps = now.limit_mps(now.ahead(response_s, course_.next_lane));
    course_.most_mps = min(course_.most_mps, yielding_share * limit_mps);
  }
  return course_;
}

void Racecraft::start_from_here(const Situation& now) {
  started_ = true;
  if (now.world.state.cars.size() > 1) {
    const float middle_m = (now.section().left.road_m - now.section().right.road_m) / 2;
    course_.next_lane = now.car.place.offset_m > middle_m ? 1 : -1;
    course_.lane = course_.next_lane;
    hold_s_ = grid_hold_s;
  }
  course_.nudge_m =
      now.car.place.offset_m - now.plan.at(now.car.place.station_m, course_.lane).offset_m;
}

void Racecraft::choose_lane(const Situation& now, const Pursuers& pursuers) {
  const bool is_beside = traffic_.car_on_left || traffic_.car_on_right;
  const bool may_defend = now.talent.is_ace && !is_beside && !pursuers.lapper;
  const float defended =
      defence_.choose_lane(now, may_defend ? pursuers.attacker : std::nullopt, course_.next_lane);
  if (is_beside) {
    if (traffic_.car_on_left != traffic_.car_on_right) {
      course_.next_lane = traffic_.car_on_left ? -1 : 1;
    }
    hold_s_ = max(hold_s_, alongside_hold_s);
    return;
  }
  if (defended != 0) {
    course_.next_lane = defended;
    return;
  }
  if (hold_s_ > 0) {
    return;
  }
  if (pursuers.lapper) {
    course_.next_lane = choose_yielding_lane(now, *pursuers.lapper, course_.next_lane,
                                             restraints_.flag == Flag::blue);
    return;
  }
  const bool may_pass = !forbids_passing(restraints_.flag) ||
                        (traffic_.next_ahead && is_in_trouble(now, *traffic_.next_ahead));
  const float lane = may_pass ? choose_passing_lane(now, traffic_, course_.next_lane) : 0;
  if (lane != course_.next_lane) {
    course_.next_lane = lane;
    hold_s_ = lane != 0 ? pass_hold_s : 0;
  }
}

// With a car alongside, the driver races on as usual. Every lane of its route leads to the pits.
bool Racecraft::keeps_to_pit_side(const Situation& now) {
  if (restraints_.pit_side == 0 || traffic_.car_on_left || traffic_.car_on_right) {
    return false;
  }
  if (pit_zone_of(now.world, now.car) != PitZone::none || now.can_move_to(restraints_.pit_side)) {
    course_.next_lane = restraints_.pit_side;
  }
  hold_s_ = rejoin_hold_s;
  return true;
}

}  // namespace chicane
