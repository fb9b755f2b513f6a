#include "shared/bots/driver/being_lapped.hpp"

#include "shared/bots/driver/overtaking.hpp"
#include "shared/bots/driver/pedals.hpp"

namespace chicane {
namespace {

/// A car that is this much slower is not about to pass.
constexpr float dropping_back_mps = 3;

/// The share of its grip that a driver must have to spare, to move over in a corner.
constexpr float least_urgent_grip = 0.25F;

/// The driver slows until the other car passes at this speed.
constexpr float passing_mps = 8;
/// It aims no further than this below its speed, which is about a lift of the throttle.
constexpr float lift_mps = 1;
constexpr float least_yielding_mps = 10;
/// It lifts only for a car that is within this time of it.
constexpr float lift_range_s = 0.7F;

}  // namespace

float choose_yielding_lane(const Situation& now, const Rival& lapper, float lane, bool is_urgent) {
  if (lane != 0 || lapper.speed_mps < now.speed_mps - dropping_back_mps) {
    return lane;
  }
  const float aside = roomier_lane(now, lapper);
  const bool is_possible = now.limit_mps(now.ahead(response_s, aside)) > now.speed_mps &&
                           now.spare_grip(aside) > least_urgent_grip;
  return (is_urgent && is_possible) || now.can_move_to(aside) ? aside : 0;
}

float yielding_speed_mps(const Situation& now, const Rival& lapper, float most_mps) {
  // A car that is straight behind would only have to slow down too.
  const bool has_clear_run = abs(lapper.offset_m - now.car.place.offset_m) > lapper.beside_m;
  if (!has_clear_run || -lapper.gap_m > lapper.touch_m + now.speed_mps * lift_range_s) {
    return most_mps;
  }
  const float lifted_mps = max(lapper.speed_mps - passing_mps, now.speed_mps - lift_mps);
  return min(most_mps, max(lifted_mps, least_yielding_mps));
}

}  // namespace chicane
