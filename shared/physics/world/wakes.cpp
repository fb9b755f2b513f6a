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

inline void follow(CarState& follower, const Vec3& heading, const CarState& leader, float ahead_m,
                   float distance_squared_m2) {
  const bool in_cone = ahead_m > 0 && square(ahead_m) > square(wake_cone) * distance_squared_m2;
  if (!in_cone || distance_squared_m2 >= square(wake_length_m * (1 - follower.wake))) {
    return;
  }
  const float distance_m = sqrt(distance_squared_m2);
  const float speed_mps = dot(leader.body.velocity_mps, heading);
  const float grown =
      saturate((speed_mps - wake_begins_mps) * (1 / (wake_full_mps - wake_begins_mps)));
  const float strength =
      (1 - distance_m * (1 / wake_length_m)) * min(ahead_m / distance_m, 1) * grown;
  follower.wake = max(strength, follower.wake);
}

}  // namespace

void find_wakes(World& world, std::span<const Neighbours> neighbours) {
  std::vector<CarState>& cars = world.state.cars;
  std::array<Vec3, max_seats> headings;
  for (std::size_t seat = 0; seat < cars.size(); ++seat) {
    cars[seat].wake = 0;
    headings[seat] = axes_of(cars[seat].body.orientation).forward;
  }
  for (const auto& [first, second, between_m, distance_squared_m2] : neighbours) {
    follow(cars[first], headings[first], cars[second], dot(between_m, headings[first]),
           distance_squared_m2);
    follow(cars[second], headings[second], cars[first], -dot(between_m, headings[second]),
           distance_squared_m2);
  }
}

}  // namespace chicane
