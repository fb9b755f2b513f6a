#include "shared/physics/world/wakes.hpp"

#include "shared/physics/world/neighbours.hpp"

namespace chicane {
namespace {

constexpr float wake_length_m = neighbour_range_m;
/// The cosine of the half angle of the cone in which a follower finds a leader.
constexpr float wake_cone = 0.92F;
// A wake grows between these speeds of the leader, along the follower's heading.
constexpr float wake_begins_mps = 2;
constexpr float wake_full_mps = 10;

struct Follower {
  Vec3 heading;
  float reach_squared_m2;  // From further away, no wake is stronger than the one that it has.
};

/// `sign` is 1 if the pair's first car follows its second, and -1 for the other way round.
inline void follow(CarState& car, Follower& follower, const CarState& leader,
                   const Neighbours& pair, float sign) {
  if (pair.distance_squared_m2 >= follower.reach_squared_m2) {
    return;
  }
  const float ahead_m = sign * dot(pair.between_m, follower.heading);
  if (ahead_m <= 0 || square(ahead_m) <= square(wake_cone) * pair.distance_squared_m2) {
    return;
  }
  const float distance_m = sqrt(pair.distance_squared_m2);
  const float speed_mps = dot(leader.body.velocity_mps, follower.heading);
  const float grown =
      saturate((speed_mps - wake_begins_mps) * (1 / (wake_full_mps - wake_begins_mps)));
  const float strength =
      (1 - distance_m * (1 / wake_length_m)) * min(ahead_m / distance_m, 1) * grown;
  car.wake = max(strength, car.wake);
  follower.reach_squared_m2 = square(wake_length_m * (1 - car.wake));
}

}  // namespace

void find_wakes(World& world, std::span<const Neighbours> neighbours) {
  const std::span<CarState> cars = world.state.cars;
  std::array<Follower, max_seats> followers;
  for (std::size_t seat = 0; seat < cars.size(); ++seat) {
    cars[seat].wake = 0;
    followers[seat] = {axes_of(cars[seat].body.orientation).forward, square(wake_length_m)};
  }
  for (const Neighbours& pair : neighbours) {
    follow(cars[pair.first], followers[pair.first], cars[pair.second], pair, 1);
    follow(cars[pair.second], followers[pair.second], cars[pair.first], pair, -1);
  }
}

}  // namespace chicane
