#include "shared/bots/driver/speed_profile.hpp"

#include <algorithm>

namespace chicane {
namespace {

/// A lack of grip that is over sooner than this moves the car by centimetres, so it is no reason to
/// slow down. A surveyed road has many: banking turns each wobble of its edges into a small crest.
constexpr float ripple_s = 0.45F;

/// Whatever the road, the car keeps moving.
constexpr float least_speed_mps = 3;

Road with_share(Road road, float share) {
  road.grip *= share;
  return road;
}

/// The mean curvatures of the stretch that the car covers in `ripple_s`, around a waypoint.
Road felt_road(std::span<const Waypoint> line, std::size_t index, const DrivingPlan& plan) {
  Road road = line[index].road;
  const float reach_m = plan.whole.corner_speed_mps(road) * ripple_s / 2;
  const auto reach = std::min(static_cast<std::size_t>(reach_m / plan.spacing_m), line.size() / 2);
  road.turn_per_m = 0;
  road.dip_per_m = 0;
  const float share = 1 / static_cast<float>(2 * reach + 1);
  for (std::size_t i = 0; i <= 2 * reach; ++i) {
    const Road& near = line[(index + line.size() - reach + i) % line.size()].road;
    road.turn_per_m += near.turn_per_m * share;
    road.dip_per_m += near.dip_per_m * share;
  }
  return road;
}

float cornering_limit_mps(const Handling& handling, const Road& exact, const Road& felt) {
  const float speed_mps = min(handling.crest_speed_mps(exact), handling.corner_speed_mps(felt));
  return max(speed_mps, least_speed_mps);
}

void allow_for_braking(std::span<Waypoint> line, float Waypoint::* limit, float spacing_m,
                       const Handling& handling, float braking_share) {
  // Nothing lowers the slowest corner, so one pass backwards from it settles the whole lap.
  const auto slowest =
      std::min_element(line.begin(), line.end(),
                       [&](const Waypoint& a, const Waypoint& b) { return a.*limit < b.*limit; });
  auto next = static_cast<std::size_t>(slowest - line.begin());
  for (std::size_t done = 0; done < line.size(); ++done) {
    const std::size_t index = (next + line.size() - 1) % line.size();
    Waypoint& point = line[index];
    const float exit_mps = line[next].*limit;
    if (point.*limit > exit_mps) {
      const Road road = with_share(point.road, braking_share);
      const float force_n = handling.spare_braking_n(handling.effort(road, exit_mps)) +
                            handling.resistance_n(road, exit_mps);
      const float gain = 2 * max(force_n, 0) / handling.mass_kg() * point.stretch * spacing_m;
      point.*limit = min(point.*limit, sqrt(square(exit_mps) + gain));
    }
    next = index;
  }
}

}  // namespace

void set_speed_limits(std::span<Waypoint> line, const DrivingPlan& plan, GripShares shares) {
  const std::vector<Waypoint> exact(line.begin(), line.end());
  for (std::size_t i = 0; i < line.size(); ++i) {
    line[i].road = felt_road(exact, i, plan);
  }
  const auto set = [&](float Waypoint::* limit, const Handling& handling, GripShares spent) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      line[i].*limit =
          cornering_limit_mps(handling, exact[i].road, with_share(line[i].road, spent.cornering));
    }
    allow_for_braking(line, limit, plan.spacing_m, handling, spent.braking);
  };
  set(&Waypoint::limit_mps, plan.whole, shares);
  set(&Waypoint::wingless_limit_mps, plan.wingless, safe_shares);
  set(&Waypoint::slippery_limit_mps, plan.whole,
      {safe_shares.cornering * slippery_grip, safe_shares.braking * slippery_grip});
}

}  // namespace chicane
