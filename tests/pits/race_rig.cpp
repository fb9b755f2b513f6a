#include "tests/pits/race_rig.hpp"

#include <utility>

#include "shared/physics/endurance/fuel.hpp"

namespace chicane::test {
namespace {

constexpr float reversing_mps = 6;
constexpr float standing_mps = 0.2F;

Endurance with_two_stops(const PitLaneSpec& lane) {
  Endurance endurance = with_strategy(lane);
  endurance.stops = 2;
  return endurance;
}

lab::TrackRef wide_stadium() {
  static const lab::TrackRef track = lab::uniform_stadium({}, {.half_width_m = 6, .run_off_m = 10});
  return track;
}

}  // namespace

RaceRig::RaceRig(const PitLaneSpec& spec)
    : PitRig("gt", {.station_m = -6}, with_two_stops(spec), wide_stadium(), {.seats = 1}),
      race(world.scene, {.laps = 1}),
      logbook(world.scene) {
  order(EventKind::join);
  const float lap_m = world.track().length_m();
  const float approach_m = lane().entry_m - 100 + (lane().entry_m < 0 ? lap_m : 0);
  const float usual_mps = std::exchange(pace_mps, 25);
  while (is_racing() && entry().distance_m < approach_m) {
    tick(input_towards(1, on_road_m));
  }
  pace_mps = usual_mps;
  drive_to(lane().entry_m - 30, on_road_m);
}

double RaceRig::shortcuts_s() const {
  Microseconds sum_us = 0;
  for (const LoggedPenalty& penalty : logbook.log().penalties) {
    sum_us += penalty.cause == PenaltyCause::shortcut ? penalty.penalty_us : 0;
  }
  return to_seconds(sum_us);
}

void RaceRig::drive_to(float to_m, float out_m) {
  constexpr int patience_ticks = 5 * ticks_per_second;
  const float direction = to_m > station_m() ? 1 : -1;
  float reached_m = station_m();
  for (int idle = 0; is_racing() && direction * (to_m - station_m()) > 0 && idle < patience_ticks;
       ++idle) {
    tick(input_towards(direction, out_m));
    if (direction * (station_m() - reached_m) > 1 || phase() == PitPhase::in_box) {
      reached_m = station_m();
      idle = 0;
    }
  }
}

void RaceRig::halt() {
  do {
    tick(standing);
  } while (is_racing() && (speed_mps() > standing_mps || phase() == PitPhase::in_box));
}

void RaceRig::run_dry() {
  halt();
  set_fuel(world, car(), 0);
  while (condition().out_of_fuel == 0) {
    tick(standing);
  }
  halt();
}

void RaceRig::order(EventKind kind) {
  frame.events = {{.kind = kind}};
  tick(standing);
}

void RaceRig::tick(Input input) {
  input.pit = request;
  frame.inputs.front() = input;
  chicane::step(world, frame);
  race.observe(world, frame);
  logbook.observe(world, race, frame, race.new_penalties());
  after_tick();
  frame.events.clear();
}

Input RaceRig::input_towards(float direction, float out_m) const {
  const float onward_mps =
      direction * to_local(axes_of(car().body.orientation), car().body.velocity_mps).x;
  const float lack_mps = (direction > 0 ? pace_mps : reversing_mps) - onward_mps;
  const float steer = steer_at(direction * (6 + speed_mps() / 2), lane().side * out_m);
  if (onward_mps < -standing_mps) {
    return standing;
  }
  return lab::pedals(min(lack_mps, 0.5F), min(-lack_mps, 0.7F), steer)
      .with(Button::reverse, direction < 0);
}

}  // namespace chicane::test
