// The built-in driver's racing line, for a person to follow.
#include <algorithm>

#include "client/web/wasm/view_call.hpp"
#include "shared/bots/driver/driver.hpp"

namespace chicane {
namespace {

// The plan takes all of the road, and brakes deep into each corner. A person reacts late, and a
// key is a coarser tool than a pedal, so the line leaves a margin in each.
constexpr float share_of_width = 0.8F;
constexpr float share_of_speed = 0.85F;
constexpr float early_braking_s = 0.6F;

float safe_speed_mps(const DrivingPlan& plan, std::size_t index) {
  const std::vector<Waypoint>& line = plan.racing;
  float limit_mps = line[index].limit_mps;
  const auto reach = static_cast<std::size_t>(limit_mps * early_braking_s / plan.spacing_m);
  for (std::size_t ahead = 1; ahead <= reach; ++ahead) {
    limit_mps = std::min(limit_mps, line[(index + ahead) % line.size()].limit_mps);
  }
  return limit_mps * share_of_speed;
}

}  // namespace

CHICANE_CALL(racing_line) {
  const Venue& venue = shown_venue();
  const std::uint32_t model = argument::index("model");
  if (model >= venue.models.size()) {
    return fail("the track that is shown has no car {}", model);
  }
  const std::shared_ptr<const DrivingPlan> plan = plan_driving(*venue.track, *venue.models[model]);
  std::vector<float> offsets_m;
  std::vector<float> speeds_mps;
  for (std::size_t i = 0; i < plan->racing.size(); ++i) {
    offsets_m.push_back(plan->racing[i].offset_m * share_of_width);
    speeds_mps.push_back(safe_speed_mps(*plan, i));
  }
  reply::number("spacingM", plan->spacing_m);
  reply::floats("offsetsM", offsets_m);
  reply::floats("speedsMps", speeds_mps);
  return {};
}

}  // namespace chicane
