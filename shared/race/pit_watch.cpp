#include "shared/race/pit_watch.hpp"

#include "shared/physics/endurance/speed_limit.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/race/pit_rules.hpp"

namespace chicane {
namespace {

float to_lane_end_m(const Track& track, const CarState& car) {
  return track.pit_lane()->wall_to_m - pit_station_m(track, car.place.station_m);
}

bool is_at_near_end(const Track& track, const CarState& car) {
  const PitLane& lane = *track.pit_lane();
  return to_lane_end_m(track, car) > (lane.wall_to_m - lane.wall_from_m) / 2;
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
  const PitPhase seen = world.condition_of(car).pit_phase;
  // The crew comes again to a car that runs dry after its stop, but a pass is one stop at most.
  const PitPhase phase = phase_ == PitPhase::served && seen == PitPhase::in_box ? phase_ : seen;
  PitNews news{.stopped = phase == PitPhase::served && phase_ != PitPhase::served};
  if (phase != PitPhase::on_track && phase_ == PitPhase::on_track) {
    can_serve_ =
        owes_drive_through && world.state.safety_car_tick == 0 && is_at_near_end(track, car);
    has_sped_ = false;
    fast_ticks_ = 0;
  } else if (phase == PitPhase::on_track && phase_ != PitPhase::on_track) {
    news.drove_through = can_serve_ && !has_sped_ && to_lane_end_m(track, car) <= 0;
    news.skipped_us = skipped_us(world, car);
    has_sped_ = false;
    fast_ticks_ = 0;
  }
  can_serve_ = can_serve_ && phase == PitPhase::in_lane;
  phase_ = phase;
  watch_speed(world, car, input, news);
  return news;
}

Microseconds PitWatch::skipped_us(const World& world, const CarState& car) const {
  if (phase_ != PitPhase::served) {
    return 0;
  }
  const FloatEnvironment environment;
  const Track& track = world.track();
  const double rest_s = max(to_lane_end_m(track, car), 0) / track.pit_lane()->limit_mps;
  return static_cast<Microseconds>(rest_s * 1e6);
}

// The limiter brakes a car that is too fast, so there is at most one offence for each pass, and for
// each time that the safety car is called.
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
