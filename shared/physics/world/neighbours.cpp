// Sweep and prune along the track.
#include "shared/physics/world/neighbours.hpp"

#include <bit>

namespace chicane {
namespace {

/// More than the range, because the inside of a corner is shorter than its centre line.
constexpr float station_range_m = 60;

// A key is the station's bits above the seat. Positive floats sort as their bits do, and no two
// keys are equal, so the order does not depend on where the sort began.
constexpr std::uint64_t empty_seat = std::uint64_t{0xffffffff} << 32U;

std::uint8_t seat_of(std::uint64_t key) {
  return static_cast<std::uint8_t>(key);
}

/// An insertion sort, because the order seldom changes.
void sort_by_station(const WorldState& state, std::vector<std::uint64_t>& order) {
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::uint8_t seat = seat_of(order[i]);
    const CarState& car = state.cars[seat];
    const std::uint64_t station =
        std::uint64_t{std::bit_cast<std::uint32_t>(abs(car.place.station_m))} << 32U;
    const std::uint64_t key = (car.is(CarFlag::present) ? station : empty_seat) | seat;
    std::size_t place = i;
    for (; place > 0 && order[place - 1] > key; --place) {
      order[place] = order[place - 1];
    }
    order[place] = key;
  }
}

/// Floats are fine enough for finding neighbours.
struct Marker {
  Vec3 position_m;
  float station_m;
  std::uint8_t seat;
};

}  // namespace

std::span<const Neighbours> find_neighbours(World& world) {
  std::vector<std::uint64_t>& order = world.workspace.track_order;
  if (order.size() == 1) {
    return {};
  }
  sort_by_station(world.state, order);
  const float lap_m = world.track().length_m();
  // Under half a lap, so that no pair is found from both ends.
  const float range_m = min(station_range_m, 0.49F * lap_m);

  // The cars in order, then again a lap on for those near the line, then one out of all reach.
  std::array<Marker, 2 * max_seats + 1> markers;
  std::size_t present = 0;
  for (; present < order.size() && order[present] < empty_seat; ++present) {
    const CarState& car = world.state.cars[seat_of(order[present])];
    markers[present] = {vector_cast<float>(car.body.position_m), car.place.station_m,
                        seat_of(order[present])};
  }
  std::size_t end = present;
  for (std::size_t i = 0; i < present && markers[i].station_m < range_m; ++i) {
    markers[end] = markers[i];
    markers[end++].station_m += lap_m;
  }
  markers[end].station_m = 3 * lap_m;

  Neighbours* const found = world.workspace.neighbours.data();
  std::size_t count = 0;
  for (const Marker& car : std::span(markers).first(present)) {
    const float last_station_m = car.station_m + range_m;
    for (const Marker* ahead = &car + 1; ahead->station_m < last_station_m; ++ahead) {
      const Vec3 between_m = ahead->position_m - car.position_m;
      const float distance_squared_m2 = dot(between_m, between_m);
      if (distance_squared_m2 < square(neighbour_range_m)) {
        found[count++] = {car.seat, ahead->seat, between_m, distance_squared_m2};
      }
    }
  }
  return {found, count};
}

}  // namespace chicane
