#include "shared/bots/driver/speed_profile.hpp"

#include <algorithm>

namespace chicane {
namespace {

// The shares of the grip that the plan spends. The rest is for corrections, and for what a
// steady-state model leaves out.
constexpr float cornering_share = 0.88F;
constexpr float braking_share = 0.86F;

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
  const float speed_mps = min(handling.crest_speed_mps(exact),
                              handling.corner_speed_mps(with_share(felt, cornering_share)));
  return max(speed_mps, least_speed_mps);
}

void allow_for_braking(std::span<Waypoint> line, float Waypoint::* limit, float spacing_m,
                       const Handling& handling) {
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
      const float force_n =
          handling.spare_braking_n(road, exit_mps) + handling.resistance_n(road, exit_mps);
      const float gain = 2 * max(force_n, 0) / handling.mass_kg() * point.stretch * spacing_m;
      point.*limit = min(point.*limit, sqrt(square(exit_mps) + gain));
    }
    next = index;
  }
}

}  // namespace

void set_speed_limits(std::span<Waypoint> line, const DrivingPlan& plan) {
  const std::vector<Waypoint> exact(line.begin(), line.end());
  for (std::size_t i = 0; i < line.size(); ++i) {
    Waypoint& point = line[i];
    point.road = felt_road(exact, i, plan);
    point.limit_mps = cornering_limit_mps(plan.whole, exact[i].road, point.road);
    point.wingless_limit_mps = cornering_limit_mps(plan.wingless, exact[i].road, point.road);
  }
  allow_for_braking(line, &Waypoint::limit_mps, plan.spacing_m, plan.whole);
  allow_for_braking(line, &Waypoint::wingless_limit_mps, plan.spacing_m, plan.wingless);
}

}  // namespace chicane
