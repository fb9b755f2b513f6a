#include "shared/bots/driver/practice.hpp"

#include <algorithm>

#include "shared/bots/driver/practice_run.hpp"
#include "shared/bots/driver/speed_profile.hpp"

namespace chicane {
namespace {

/// The model errs on the safe side in a steady corner.
constexpr GripShares bold_shares{.cornering = 1.02F, .braking = 1};

/// Practice goes on beyond its usual length only while some stretch needs the deepest cut.
constexpr int usual_laps = 6;
constexpr int most_laps = 12;

// The share of its grip that a stretch loses after a lap: for any trouble, for each unit of it,
// and at most.
constexpr float least_cut = 0.005F;
constexpr float cut_per_trouble = 0.025F;
constexpr float most_cut = 0.06F;

/// The cause of trouble lies within this time before it, at no less than this speed.
constexpr float cause_s = 2;
constexpr float least_cause_mps = 15;

std::vector<float> cuts_for(const std::vector<float>& troubles, const DrivingPlan& plan) {
  const std::size_t count = troubles.size();
  std::vector<float> cuts(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (troubles[i] == 0) {
      continue;
    }
    const float cut = min(least_cut + cut_per_trouble * troubles[i], most_cut);
    const float cause_m = max(plan.racing[i].limit_mps, least_cause_mps) * cause_s;
    const auto reach = std::min(static_cast<std::size_t>(cause_m / plan.spacing_m), count - 1);
    for (std::size_t back = 0; back <= reach; ++back) {
      float& earlier = cuts[(i + count - back) % count];
      earlier = max(earlier, cut);
    }
  }
  return cuts;
}

}  // namespace

void practise(DrivingPlan& plan, std::vector<Waypoint> line, const Track& track,
              const CarModel& car) {
  const auto set_speeds = [&] {
    plan.racing = line;
    set_speed_limits(plan.racing, plan, bold_shares);
  };
  set_speeds();
  PracticeRun run(plan, track, car);
  for (int lap = 1; lap <= most_laps; ++lap) {
    const std::vector<float> cuts = cuts_for(run.drive_lap(), plan);
    const float deepest = std::ranges::max(cuts);
    // The ace keeps speeds that it has driven, since even a small cut can upset a nervous car.
    if (deepest == 0 || (lap >= usual_laps && deepest < most_cut)) {
      return;
    }
    for (std::size_t i = 0; i < line.size(); ++i) {
      line[i].road.grip *= 1 - cuts[i];
    }
    set_speeds();
  }
}

}  // namespace chicane
