// A car's pass through the pit lane.
//
// Its phase is `on_track` unless its centre is behind the wall, between the wall's ends. It has one
// stop for each pass, and none if it comes in by the exit. A crippled car is stopped and served
// whether it has asked or not, and the crew comes to it anywhere in the lane.
#pragma once

#include "shared/physics/endurance/pit_service.hpp"
#include "shared/physics/endurance/speed_limit.hpp"

namespace chicane {

/// `governed_input` for a car that is in the lane, or under the safety car.
Input limited_input(const World& world, const CarState& car, Input input);

inline bool is_governed(const World& world, const CarState& car) {
  return world.condition_of(car).pit_phase != PitPhase::on_track || safety_car_limits(world.state);
}

/// The driver's input, as far as the limiter and a pit stop allow it.
inline Input governed_input(const World& world, const CarState& car, Input input) {
  return is_governed(world, car) ? limited_input(world, car, input) : input;
}

/// Of a car in the lane: whether its pass may still have a stop.
inline bool has_stop_left(const CarCondition& condition) {
  return condition.service == 0;
}

/// Of a car in the lane: whether the crew can serve it without having to come to it.
bool is_at_box(const World& world, const CarState& car);

/// Moves each car on through the phases, and serves it.
void run_pit_stops(World& world, const Frame& frame);

}  // namespace chicane
