#include "shared/bots/driver/plan.hpp"

#include "shared/bots/driver/driver.hpp"
#include "shared/bots/driver/lines.hpp"
#include "shared/bots/driver/practice.hpp"
#include "shared/bots/driver/speed_profile.hpp"
#include "shared/physics/math/float_environment.hpp"

namespace chicane {

std::shared_ptr<const DrivingPlan> plan_driving(const Track& track, const CarModel& car,
                                                Skill skill) {
  const FloatEnvironment ieee;
  const std::vector<CrossSection> sections = sample_sections(track);
  DrivingPlan made{.whole = Handling(car, 1),
                   .wingless = Handling(car, 0),
                   .spacing_m = track.length_m() / static_cast<float>(sections.size()),
                   .sections = sections,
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
