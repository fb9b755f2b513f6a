#include "shared/race/pit_watch.hpp"

#include <algorithm>
#include <utility>

#include "shared/physics/endurance/pit_stop.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/race/pit_rules.hpp"

namespace chicane {
namespace {

/// At the lane's limit.
Microseconds time_between_us(const PitLane& lane, float from_m, float to_m) {
  const double time_s = max(to_m - from_m, 0) / lane.limit_mps;
  return static_cast<Microseconds>(time_s * 1e6);
}

Microseconds lane_us(const PitLane& lane) {
  return time_between_us(lane, lane.wall_from_m, lane.wall_to_m);
}

/// On the lane's side of the centre line, between two stations.
bool is_beside(const Track& track, const CarState& car, float from_m, float to_m) {
  const float station_m = pit_station_m(track, car.place.station_m);
  return track.pit_lane()->side * car.place.offset_m > 0 && station_m >= from_m &&
         station_m <= to_m;
}

bool is_at_near_end(const Track& track, const CarState& car) {
  const PitLane& lane = *track.pit_lane();
  return pit_station_m(track, car.place.station_m) < (lane.wall_from_m + lane.wall_to_m) / 2;
}

bool is_above(const CarState& car, float limit_mps) {
  const Vec3& velocity_mps = car.body.velocity_mps;
  return dot(velocity_mps, velocity_mps) > square(limit_mps + speeding_margin_mps);
}

}  // namespace

PitNews PitWatch::observe(const World& world, const CarState& car, const Input& input,
                          bool owes_drive_through) {
  const FloatEnvironment environment;
  const Track& track = world.track();
  const PitPhase phase = world.condition_of(car).pit_phase;
  PitNews news;
  if (phase != PitPhase::on_track && phase_ == PitPhase::on_track) {
    enter_lane(world, car, owes_drive_through);
  } else if (phase == PitPhase::on_track && phase_ != PitPhase::on_track) {
    leave_lane(track, car, news);
  } else if (phase != phase_) {
    watch_crew(world, car, news);
  }
  phase_ = phase;
  if (track.pit_lane()) {
    watch_pass(track, car, news);
  }
  watch_speed(world, car, input, news);
  return news;
}

bool PitWatch::hold_shortcut(Microseconds penalty_us) {
  pass_.held_us += is_on_entry_ ? penalty_us : 0;
  return is_on_entry_;
}

Microseconds PitWatch::owed_at_finish_us(const World& world, const CarState& car,
                                         bool needed_its_stops) const {
  const Track& track = world.track();
  if (!track.pit_lane()) {
    return 0;
  }
  const FloatEnvironment environment;
  const PitLane& lane = *track.pit_lane();
  if (!came_by_entry_) {
    return pass_.owes_lane ? lane_us(lane) : 0;
  }
  const float station_m = pit_station_m(track, car.place.station_m);
  // Only the time in the lane makes up for an entry that cuts a bend.
  const Microseconds cut_us = pass_.held_us - time_between_us(lane, lane.wall_from_m, station_m);
  // A mandatory stop just before the finish would cost only half the lane.
  const bool owes_rest = needed_its_stops && pass_.has_stopped && pass_.owes_lane;
  return std::max<Microseconds>(cut_us, 0) +
         (owes_rest ? time_between_us(lane, station_m, lane.wall_to_m) : 0);
}

bool PitWatch::is_on_exit(const Track& track, const CarState& car) {
  const FloatEnvironment environment;
  return is_beside(track, car, track.pit_lane()->wall_to_m, track.pit_lane()->exit_m);
}

void PitWatch::enter_lane(const World& world, const CarState& car, bool owes_drive_through) {
  came_by_entry_ = is_at_near_end(world.track(), car);
  may_stop_ = has_stop_left(world.condition_of(car));
  can_serve_ =
      owes_drive_through && came_by_entry_ && !pass_.owes_lane && world.state.safety_car_tick == 0;
  fast_ticks_ = 0;
}

void PitWatch::leave_lane(const Track& track, const CarState& car, PitNews& news) {
  if (came_by_entry_ && !is_at_near_end(track, car)) {
    news.drove_through = can_serve_ && !has_sped_;
    pass_ = {.has_stopped = pass_.has_stopped, .has_driven_lane = true};
  }
  came_by_entry_ = false;
  may_stop_ = false;
  can_serve_ = false;
  has_sped_ = false;
  fast_ticks_ = 0;
}

// The crew comes to a crippled car anywhere and at any time, but that is not always a stop.
void PitWatch::watch_crew(const World& world, const CarState& car, PitNews& news) {
  can_serve_ = false;
  if (world.condition_of(car).pit_phase == PitPhase::in_box) {
    may_stop_ = may_stop_ && is_at_box(world, car);
    return;
  }
  news.stopped = std::exchange(may_stop_, false);
  pass_.has_stopped = pass_.has_stopped || news.stopped;
  // A car that backs in again after the lane's length need not drive it twice.
  pass_.owes_lane = pass_.owes_lane || came_by_entry_ || !pass_.has_driven_lane;
}

void PitWatch::watch_pass(const Track& track, const CarState& car, PitNews& news) {
  const PitLane& lane = *track.pit_lane();
  is_on_entry_ =
      car.is(CarFlag::off_track) && is_beside(track, car, lane.entry_m, lane.wall_from_m);
  if (pit_station_m(track, car.place.station_m) > lane.exit_m) {
    news.shortcut_us = pass_.held_us + (pass_.owes_lane ? lane_us(lane) : 0);
    pass_ = {};
  }
}

// The limiter brakes a car that is too fast, so there is at most one offence for each time that it
// comes into the lane, or that the safety car is called.
void PitWatch::watch_speed(const World& world, const CarState& car, const Input& input,
                           PitNews& news) {
  if (phase_ != PitPhase::on_track) {
    if (!has_sped_ && is_above(car, world.track().pit_lane()->limit_mps)) {
      has_sped_ = ++fast_ticks_ > pit_speeding_ticks;
      news.sped_in_lane = has_sped_;
    }
  } else if (!safety_car_limits(world.state)) {
    fast_ticks_ = 0;
  } else if (fast_ticks_ <= safety_car_speeding_ticks &&
             is_above(car, safety_car_limit_mps(*world.endurance()))) {
    // On a wet road the warning may be too short, however hard the driver brakes.
    fast_ticks_ += input.brake > full_pedal / 2 ? 0 : 1;
    news.sped_under_safety_car = fast_ticks_ > safety_car_speeding_ticks;
  }
}

}  // namespace chicane
