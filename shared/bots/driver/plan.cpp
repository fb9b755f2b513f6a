#include "shared/bots/driver/plan.hpp"

#include "shared/bots/driver/driver.hpp"
#include "shared/bots/driver/lines.hpp"
#include "shared/bots/driver/practice.hpp"
#include "shared/bots/driver/speed_profile.hpp"
#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

Waypoint blend(const Waypoint& a, const Waypoint& b, float share) {
  return {.offset_m = lerp(a.offset_m, b.offset_m, share),
          .direction = lerp(a.direction, b.direction, share),
          .stretch = lerp(a.stretch, b.stretch, share),
          .road = {.turn_per_m = lerp(a.road.turn_per_m, b.road.turn_per_m, share),
                   .dip_per_m = lerp(a.road.dip_per_m, b.road.dip_per_m, share),
                   .sky = lerp(a.road.sky, b.road.sky, share),
                   .grip = lerp(a.road.grip, b.road.grip, share)},
          .limit_mps = lerp(a.limit_mps, b.limit_mps, share),
          .wingless_limit_mps = lerp(a.wingless_limit_mps, b.wingless_limit_mps, share),
          .slippery_limit_mps = lerp(a.slippery_limit_mps, b.slippery_limit_mps, share)};
}

}  // namespace

Waypoint DrivingPlan::at(float station_m, float lane) const {
  const float steps = station_m / spacing_m;
  const auto index = static_cast<std::size_t>(steps);
  const auto along = [&](const std::vector<Waypoint>& line) {
    return blend(line[index % line.size()], line[(index + 1) % line.size()],
                 steps - static_cast<float>(index));
  };
  return lane == 0 ? along(racing)
                   : blend(along(racing), along(lane > 0 ? left : right), abs(lane));
}

std::shared_ptr<const DrivingPlan> plan_driving(const Track& track, const CarModel& car,
                                                Skill skill) {
  const FloatEnvironment ieee;
  const std::vector<CrossSection> sections = sample_sections(track);
  DrivingPlan made{.whole = Handling(car, 1),
                   .wingless = Handling(car, 0),
                   .spacing_m = track.length_m() / static_cast<float>(sections.size()),
                   .left = line_on_road(track, sections, car, 1),
                   .racing = line_on_road(track, sections, car, 0),
                   .right = line_on_road(track, sections, car, -1)};
  for (std::vector<Waypoint>* line : {&made.left, &made.racing, &made.right}) {
    set_speed_limits(*line, made, safe_shares);
  }
  if (skill == Skill::ace) {
    practise(made, line_over_kerbs(track, sections, car, made.racing), track, car);
  }
  return std::make_shared<const DrivingPlan>(std::move(made));
}

}  // namespace chicane
