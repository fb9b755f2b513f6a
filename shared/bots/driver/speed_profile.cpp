#include "shared/bots/driver/speed_profile.hpp"

#include <algorithm>
#include <array>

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

/// Goes backwards from the waypoint `next`, for so many steps.
void allow_for_braking(std::span<Waypoint> line, float Waypoint::* limit, float spacing_m,
                       const Handling& handling, float braking_share, std::size_t next,
                       std::size_t steps) {
  for (std::size_t done = 0; done < steps; ++done) {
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

/// One of a waypoint's limits, and what it is for.
struct LimitKind {
  float Waypoint::* limit;
  const Handling* handling;
  GripShares spent;
};

std::array<LimitKind, 3> limit_kinds(const DrivingPlan& plan, GripShares shares, GripShares safe) {
  return {{{&Waypoint::limit_mps, &plan.whole, shares},
           {&Waypoint::wingless_limit_mps, &plan.wingless, safe},
           {&Waypoint::slippery_limit_mps,
            &plan.whole,
            {safe.cornering * slippery_grip, safe.braking * slippery_grip}}}};
}

void set_cornering_limits(std::span<Waypoint> line, Window window, const DrivingPlan& plan,
                          std::span<const LimitKind> kinds) {
  const std::vector<Waypoint> exact(line.begin(), line.end());
  for (std::uint32_t step = 0; step < window.count; ++step) {
    const std::size_t i = (window.first + step) % line.size();
    line[i].road = felt_road(exact, i, plan);
    for (const LimitKind& kind : kinds) {
      line[i].*kind.limit = cornering_limit_mps(*kind.handling, exact[i].road,
                                                with_share(line[i].road, kind.spent.cornering));
    }
  }
}

}  // namespace

void set_speed_limits(std::span<Waypoint> line, const DrivingPlan& plan, GripShares shares) {
  const std::array<LimitKind, 3> kinds = limit_kinds(plan, shares, safe_shares);
  set_cornering_limits(line, {.count = static_cast<std::uint32_t>(line.size())}, plan, kinds);
  for (const auto& [limit, handling, spent] : kinds) {
    // Nothing lowers the slowest corner, so one pass backwards from it settles the whole lap.
    const auto slowest = std::ranges::min_element(line, {}, limit);
    allow_for_braking(line, limit, plan.spacing_m, *handling, spent.braking,
                      static_cast<std::size_t>(slowest - line.begin()), line.size());
  }
}

void set_detour_limits(std::span<Waypoint> line, const DrivingPlan& plan, GripShares shares,
                       const Detour& detour) {
  const std::array<LimitKind, 3> kinds = limit_kinds(plan, shares, shares);
  set_cornering_limits(line, detour.window, plan, kinds);
  for (const auto& [limit, handling, spent] : kinds) {
    for (std::uint32_t step = 0; step < detour.slow.count; ++step) {
      float& limit_mps = line[(detour.slow.first + step) % line.size()].*limit;
      limit_mps = min(limit_mps, detour.slow_mps);
    }
    allow_for_braking(line, limit, plan.spacing_m, *handling, spent.braking,
                      (detour.window.first + detour.window.count) % line.size(),
                      detour.window.count + detour.run_up);
  }
}

}  // namespace chicane
