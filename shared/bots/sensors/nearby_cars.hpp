// The other cars, as one driver sees them.
#pragma once

#include <cstdint>
#include <span>

#include "shared/bots/sensors/range_finders.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

/// From centre to centre, seen from above: x is ahead of the driver, and y to the left.
struct NearbyCar {
  std::uint32_t seat = 0;
  float distance_m = 0;
  Vec2 position_m{};
  Vec2 velocity_mps{};  // Less the driver's own.
};

/// The nearest cars that fit in `room`, nearest first. A car counts if it is within
/// `sensor_range_m` both in a straight line and along the road. `car` is that of `seat`.
std::span<NearbyCar> find_nearby_cars(const World& world, std::uint32_t seat, const Bearings& car,
                                      std::span<NearbyCar> room);

}  // namespace chicane
