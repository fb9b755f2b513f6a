#include "shared/bots/driver/caution.hpp"

#include "shared/bots/driver/pedals.hpp"
#include "shared/physics/endurance/speed_limit.hpp"

namespace chicane {
namespace {

// Under yellow, a driver takes corners at this share of its speed, and slows gently to this one.
constexpr float yellow_share = 0.85F;
constexpr float yellow_mps = 40;
constexpr float lifting_mps2 = 5;

/// A driver is down to the safety car's limit this long before it holds.
constexpr float early_s = 0.8F;

/// A car that has less than this share of the speed that it could have is in trouble.
constexpr float limping_share = 0.4F;

/// The driver spreads its braking evenly over the warning, so that it surprises nobody.
float safety_car_speed_mps(const Situation& now) {
  const WorldState& state = now.world.state;
  const float limit_mps = safety_car_limit_mps(*now.world.endurance());
  if (state.safety_car_tick <= state.tick || now.speed_mps < limit_mps) {
    return limit_mps;
  }
  const float left_s = static_cast<float>(state.safety_car_tick - state.tick) * tick_s - early_s;
  return lerp(now.speed_mps, limit_mps, response_s / max(left_s, response_s));
}

}  // namespace

float cautious_speed_mps(const Situation& now, Flag flag, float lane) {
  if (flag == Flag::safety_car) {
    return safety_car_speed_mps(now);
  }
  if (flag != Flag::yellow) {
    return no_limit_mps;
  }
  const float calm_mps = min(yellow_share * now.limit_mps(now.ahead(response_s, lane)), yellow_mps);
  return max(calm_mps, now.speed_mps - lifting_mps2 * response_s);
}

bool is_in_trouble(const Situation& now, const Rival& rival) {
  const CarState& other = now.world.state.cars[rival.seat];
  const float could_mps = min(now.limit_mps(now.plan.at(rival.station_m, 0)),
                              speed_limit_mps(now.world, other).value_or(yellow_mps));
  return rival.is_sideways || other.is(CarFlag::off_track) ||
         rival.speed_mps < limping_share * could_mps;
}

}  // namespace chicane
