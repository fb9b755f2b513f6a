// The tick clock, and the picture between two ticks.
#include <algorithm>

#include "shared/base/random.hpp"
#include "shared/time/fixed_step_clock.hpp"
#include "shared/time/interpolation.hpp"
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

using std::chrono::nanoseconds;

double spread_percent(const Series& series) {
  const auto [least, most] = std::ranges::minmax(series.points, {}, &ChartPoint::y);
  return 100 * (most.y - least.y) / most.y;
}

/// How far a coasting car is drawn to move in each frame at 350 FPS, in metres.
Series drawn_steps(bool blended) {
  Rig rig(flat_pad(), without_losses(builtin_car("gt")), {.station_m = 100, .speed_mps = 50});
  FixedStepClock clock;
  CarState before = rig.car();
  Series steps{.name = blended ? "blended by alpha" : "last tick only"};
  double last_x_m = 0;
  for (std::uint64_t frame = 0; frame < 60; ++frame) {
    for (std::uint32_t due = clock.advance(steady_frame_length(350, frame)); due > 0; --due) {
      before = rig.car();
      rig.step(coast);
    }
    const double x_m = blend_pose(before, rig.car(), blended ? clock.alpha() : 1).position_m.x;
    if (clock.ticks() > 2) {
      steps.points.push_back({static_cast<double>(frame), x_m - last_x_m});
    }
    last_x_m = x_m;
  }
  return steps;
}

}  // namespace

Report clock() {
  Report report;
  report.exactly("after_10_s_stall_ticks", FixedStepClock().advance(std::chrono::seconds(10)), 24);

  FixedStepClock clock;
  Random random(2);
  float least_alpha = 1;
  float most_alpha = 0;
  nanoseconds elapsed{0};
  while (elapsed < std::chrono::days(30)) {
    const nanoseconds frame(60'000'000 + random.below(40'000'000));
    clock.advance(frame);
    elapsed += frame;
    least_alpha = min(least_alpha, clock.alpha());
    most_alpha = max(most_alpha, clock.alpha());
  }
  const std::int64_t due_ticks = elapsed.count() * ticks_per_second / 1'000'000'000;
  report.exactly("drift_in_30_days_ticks",
                 static_cast<double>(static_cast<std::int64_t>(clock.ticks()) - due_ticks), 0);
  report.at_least("least_alpha", least_alpha, 0);
  report.at_least("least_gap_from_alpha_to_1", 1.0 - most_alpha, 1e-9);

  const Series blended = drawn_steps(true);
  const Series stepped = drawn_steps(false);
  report.at_most("uneven_motion_percent", spread_percent(blended), 0.5);
  report.at_least("without_alpha.uneven_motion_percent", spread_percent(stepped), 50);
  report.chart = {"A car at 50 m/s, drawn at 350 FPS",
                  "frame",
                  {{"movement in the frame (m)", {blended, stepped}}}};
  return report;
}

}  // namespace chicane::lab
