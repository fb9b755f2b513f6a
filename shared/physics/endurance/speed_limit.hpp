// The limiter, in the pit lane and under the virtual safety car.
#pragma once

#include <optional>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// Whether the safety car's limit holds already.
inline bool safety_car_limits(const WorldState& state) {
  return state.safety_car_tick != 0 && state.tick >= state.safety_car_tick;
}

/// The safety car's limit, whether it is out or not. It is the same for every car.
float safety_car_limit_mps(const Endurance& endurance);

/// What the limiter holds a car to now. Under the safety car that may be less in the lane than
/// `PitLane::limit_mps`, which is still the speed that a driver must brake to for the line.
std::optional<float> speed_limit_mps(const World& world, const CarState& car);

/// The share of a dry road's grip that the limiter counts on when it brakes.
float braking_grip(const World& world, const CarState& car);

/// The input with no more throttle, and no less brake, than keep the car to a speed.
Input held_to(const World& world, const CarState& car, Input input, float limit_mps);

/// A limit at which a lap takes each of these cars at least about 1.4 times as long.
std::uint32_t choose_safety_car_kph(const Track& track,
                                    std::span<const std::shared_ptr<const CarModel>> models);

}  // namespace chicane
