// The clock: the frame rate never reaches the physics.
#include <algorithm>
#include <set>

#include "shared/base/random.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/time/fixed_step_clock.hpp"
#include "shared/time/interpolation.hpp"
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

using std::chrono::nanoseconds;

constexpr std::array<double, 6> frame_rates{15, 30, 55, 70, 144, 350};
constexpr float jump_run_s = 14;

Rig jump_rig() {
  return {jump_road(), builtin_car("gt"), {.station_m = 20}};
}

struct ClockedRun {
  std::uint64_t hash = 0;
  float speed_mps = 0;
  float airborne_s = 0;
};

ClockedRun run_by_clock(const std::function<nanoseconds(std::uint64_t)>& frame_length) {
  constexpr auto last_tick = static_cast<Tick>(jump_run_s * ticks_per_second);
  Rig rig = jump_rig();
  FixedStepClock clock;
  ClockedRun run;
  for (std::uint64_t frame = 0; rig.world.state.tick < last_tick; ++frame) {
    clock.advance(frame_length(frame));
    while (rig.world.state.tick < std::min(clock.ticks(), last_tick)) {
      rig.step(pedals(1));
      run.hash = state_hash(rig.world.state, run.hash);
      run.airborne_s += rig.airborne() ? tick_s : 0;
    }
  }
  run.speed_mps = rig.speed_mps();
  return run;
}

double spread_percent(const Series& speeds) {
  const auto [least, most] = std::ranges::minmax(speeds.points, {}, &ChartPoint::y);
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

Report frame_rate() {
  Series clocked{.name = "fixed 240 Hz clock"};
  Series by_frame{.name = "stepped by frame time"};
  Random random(1);
  const ClockedRun ragged =
      run_by_clock([&](std::uint64_t /*frame*/) { return nanoseconds(random.below(150'000'000)); });
  std::set<std::uint64_t> hashes{ragged.hash};
  for (const double fps : frame_rates) {
    const ClockedRun run =
        run_by_clock([=](std::uint64_t frame) { return steady_frame_length(fps, frame); });
    hashes.insert(run.hash);
    clocked.points.push_back({fps, run.speed_mps});

    Rig rig = jump_rig();
    rig.solver.step_s = static_cast<float>(1 / fps);
    rig.run(jump_run_s, pedals(1));
    by_frame.points.push_back({fps, rig.speed_mps()});
  }

  Report report;
  report.at_least("airborne_s", ragged.airborne_s, 0.5);
  report.exactly("distinct_hashes", static_cast<double>(hashes.size()), 1);
  report.exactly("speed_spread_percent", spread_percent(clocked), 0);
  report.at_least("by_frame_time.speed_spread_percent", spread_percent(by_frame), 1);
  report.chart = {"Full throttle over a jump, at each frame rate",
                  "frames a second",
                  {{"speed after 14 s (m/s)", {clocked, by_frame}}},
                  true};
  return report;
}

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
