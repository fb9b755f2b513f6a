#include "shared/physics/endurance/pit_stop.hpp"

#include <algorithm>
#include <limits>

#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

/// What the stop plans on. The limiter can brake harder, to make up for an error.
constexpr float stopping_mps2 = 5.5F;
constexpr float standing_below_mps = 0.5F;
// The crew serves a car that stands this far short of its box, or that has overshot by this much.
constexpr float short_of_box_m = pit_box_length_m / 2;
constexpr float past_box_m = 30;
/// How long the crew takes to reach a crippled car elsewhere in the lane.
constexpr std::uint32_t rescue_ticks = 10 * ticks_per_second;
/// More than a tick's travel.
constexpr float just_inside_m = 3;

/// Negative once the car has passed it.
float to_box_m(const World& world, const CarState& car) {
  const Track& track = world.track();
  const auto seat = static_cast<std::uint32_t>(world.seat_of(car));
  return track.pit_lane()->box_station_m(seat) - pit_station_m(track, car.place.station_m);
}

bool is_due_to_stop(const World& world, const CarState& car, const PitRequest& request) {
  const CarCondition& condition = world.condition_of(car);
  return request.stop && condition.pit_phase == PitPhase::in_lane && has_stop_left(condition) &&
         to_box_m(world, car) > -past_box_m;
}

/// A crippled car must not roll out of the crew's reach.
bool must_halt(const World& world, const CarState& car, const PitRequest& request) {
  return is_due_to_stop(world, car, request) ||
         (world.condition_of(car).pit_phase != PitPhase::on_track && is_crippled(world, car));
}

void begin_service(const World& world, const CarState& car, const PitRequest& request,
                   CarCondition& condition) {
  const bool at_box = is_at_box(world, car);
  if (!(at_box && is_due_to_stop(world, car, request)) && !is_crippled(world, car)) {
    return;
  }
  // A request that has been served once is not served again.
  const PitRequest asked = request.stop && has_stop_left(condition) ? request : PitRequest();
  const std::uint32_t ticks = service_ticks(world, car, asked) + (at_box ? 0 : rescue_ticks);
  condition.pit_phase = PitPhase::in_box;
  condition.service = pack(work_for(world, car, asked));
  condition.service_ticks = static_cast<std::uint16_t>(
      std::min<std::uint32_t>(ticks, std::numeric_limits<std::uint16_t>::max()));
}

void continue_service(World& world, CarState& car, CarCondition& condition) {
  if (condition.service_ticks > 1) {
    --condition.service_ticks;
    return;
  }
  condition.service_ticks = 0;
  condition.pit_phase = PitPhase::served;
  // The car may have run dry while it stood.
  const PitRequest work = work_for(world, car, unpack_pit_request(condition.service));
  condition.service = pack(work);
  serve_car(world, car, work);
}

void enter_lane(const Track& track, const CarState& car, CarCondition& condition) {
  condition.pit_phase = PitPhase::in_lane;
  if (pit_station_m(track, car.place.station_m) > track.pit_lane()->wall_to_m - just_inside_m) {
    // Backing in from the exit would be quicker than driving the lane's length.
    condition.service = pack({.stop = true});
  }
}

/// The pass is over only beyond the lane's exit, so backing out and in again gains no second stop.
void leave_lane(const Track& track, const CarState& car, CarCondition& condition) {
  condition.pit_phase = PitPhase::on_track;
  condition.service_ticks = 0;
  if (pit_station_m(track, car.place.station_m) > track.pit_lane()->exit_m) {
    condition.service = 0;
  }
}

void follow_pass(World& world, CarState& car, const PitRequest& request, CarCondition& condition) {
  const Track& track = world.track();
  if (pit_zone_at(track, car.place) != PitZone::lane) {
    if (condition.pit_phase != PitPhase::on_track || condition.service != 0) {
      leave_lane(track, car, condition);
    }
  } else if (condition.pit_phase == PitPhase::on_track) {
    enter_lane(track, car, condition);
  } else if (condition.pit_phase == PitPhase::in_box) {
    continue_service(world, car, condition);
  } else if (length(car.body.velocity_mps) < standing_below_mps) {
    begin_service(world, car, request, condition);
  }
}

}  // namespace

Input limited_input(const World& world, const CarState& car, Input input) {
  std::optional<float> limit_mps = speed_limit_mps(world, car);
  if (!limit_mps) {
    return input;
  }
  if (world.condition_of(car).pit_phase == PitPhase::in_box) {
    input.throttle = 0;
    input.brake = full_pedal;
    return input.with(Button::clutch).with(Button::boost, false);
  }
  if (world.track().pit_lane() && must_halt(world, car, input.pit)) {
    const float braking_mps2 = stopping_mps2 * braking_grip(world, car);
    limit_mps = min(*limit_mps, sqrt(2 * braking_mps2 * max(to_box_m(world, car), 0)));
  }
  return held_to(world, car, input, *limit_mps);
}

bool is_at_box(const World& world, const CarState& car) {
  return to_box_m(world, car) < short_of_box_m && to_box_m(world, car) > -past_box_m;
}

void run_pit_stops(World& world, const Frame& frame) {
  if (!world.track().pit_lane()) {
    return;
  }
  for (std::size_t seat = 0; seat < world.state.cars.size(); ++seat) {
    if (CarState& car = world.state.cars[seat]; car.is(CarFlag::present)) {
      follow_pass(world, car, frame.inputs[seat].pit, world.state.conditions[seat]);
    }
  }
}

}  // namespace chicane
