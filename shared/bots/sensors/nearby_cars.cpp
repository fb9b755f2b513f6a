#include "shared/bots/sensors/nearby_cars.hpp"

#include <algorithm>

namespace chicane {

std::span<NearbyCar> find_nearby_cars(const World& world, std::uint32_t seat, const Bearings& car,
                                      std::span<NearbyCar> room) {
  const BodyState& own = world.state.cars[seat].body;
  std::span<NearbyCar> found = room.first(0);
  for (std::uint32_t other = 0; other < world.state.cars.size(); ++other) {
    const CarState& rival = world.state.cars[other];
    if (other == seat || !rival.is(CarFlag::present) ||
        abs(station_gap_m(world.track(), car.place.station_m, rival.place.station_m)) >
            sensor_range_m) {
      continue;
    }
    const Vec2 between_m = plan(displacement(own.position_m, rival.body.position_m));
    const float distance_m = length(between_m);
    const auto rank = static_cast<std::size_t>(
        std::ranges::upper_bound(found, distance_m, {}, &NearbyCar::distance_m) - found.begin());
    if (distance_m > sensor_range_m || rank == room.size()) {
      continue;
    }
    found = room.first(std::min(found.size() + 1, room.size()));
    std::shift_right(found.subspan(rank).begin(), found.end(), 1);
    found[rank] = {other, distance_m, car.seen(between_m),
                   car.seen(plan(rival.body.velocity_mps - own.velocity_mps))};
  }
  return found;
}

}  // namespace chicane
