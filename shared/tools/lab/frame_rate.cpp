// What the frame rate does to a drive. A client reads the controls once a frame, so two rates give
// the simulation different inputs, unless the controls move only between frames that both share.
#include "shared/tools/lab/frame_rate.hpp"

#include <set>

#include "shared/base/random.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/time/input_sampler.hpp"

namespace chicane::lab {
namespace {

using std::chrono::nanoseconds;
using namespace std::chrono_literals;

constexpr std::array<double, 6> frame_rates{15, 30, 55, 70, 144, 350};
constexpr std::chrono::seconds drive_length{14};

// Nobody corrects the car, and it keeps its rate of turn through the air, so the jump magnifies a
// small difference in the steering's timing.
constexpr double steady_limit_m = 3;
constexpr double ragged_limit_m = 12;

/// A wheel and pedals that never rest: a weave over the jump, and then a dab of the brakes.
Input smooth_controls(nanoseconds time) {
  const float time_s = std::chrono::duration<float>(time).count();
  const float brake = saturate(1 - abs(time_s - 12));
  return pedals((0.9F + 0.1F * sin(3 * time_s)) * (1 - brake), 0.5F * brake,
                0.01F * cos(2 * time_s));
}

/// The same, but moved only just after each whole second, when a frame ends at every rate.
Input stepped_controls(nanoseconds time) {
  return smooth_controls(std::chrono::ceil<std::chrono::seconds>(time));
}

struct Drive {
  std::vector<Position> path_m;  // At each whole second.
  std::uint64_t hash = 0;        // Of the states at those moments.
  double ticks_off_wall_time = 0;
};

/// `frame_length` gives the length of each frame by its number. It is cut short at a whole second.
Drive drive(const FrameHandler& client, Input (*controls)(nanoseconds),
            const std::function<nanoseconds(std::uint64_t)>& frame_length) {
  Rig rig(jump_road(), builtin_car("gt"), {.station_m = 20});
  const FrameHandler handle_frame = client;  // NOLINT(performance-*): it has state.
  Drive drive;
  nanoseconds now{};
  for (std::uint64_t frame = 0; now < drive_length; ++frame) {
    const nanoseconds length = std::min(frame_length(frame), 1s - now % 1s);
    now += length;
    handle_frame(rig, length, controls(now));
    const auto due_ticks = static_cast<double>(now * ticks_per_second / 1s);
    keep_largest(drive.ticks_off_wall_time,
                 abs(static_cast<double>(rig.world.state.tick) - due_ticks));
    if (now % 1s == 0s) {
      drive.path_m.push_back(rig.car().body.position_m);
      drive.hash = state_hash(rig.world.state, drive.hash);
    }
  }
  return drive;
}

auto steady(double fps) {
  return [=](std::uint64_t frame) { return steady_frame_length(fps, frame); };
}

/// From 1 ms to a frame at the lowest of the steady rates.
auto ragged() {
  return [random = Random(1)](std::uint64_t /*frame*/) mutable {
    return 1ms + nanoseconds(random.below(65'000'000));
  };
}

double path_error_m(const Drive& drive, const Drive& reference) {
  double error_m = 0;
  for (std::size_t i = 0; i < reference.path_m.size(); ++i) {
    keep_largest(error_m, length(drive.path_m[i] - reference.path_m[i]));
  }
  return error_m;
}

void step_by_frame_length(Rig& rig, nanoseconds length, const Input& controls) {
  rig.solver.step_s = std::chrono::duration<float>(length).count();
  rig.step(controls);
}

}  // namespace

Report check_frame_rates(const FrameHandler& client) {
  // The references read the controls at every tick, and use neither the clock nor the sampler.
  double airborne_s = 0;
  const auto step_once = [&](Rig& rig, nanoseconds /*length*/, const Input& controls) {
    rig.step(controls);
    airborne_s += rig.airborne() ? tick_s : 0;
  };
  const Drive smooth = drive(step_once, smooth_controls, steady(ticks_per_second));
  Report report;
  report.at_least("airborne_s", airborne_s, 0.5);
  const Drive stepped = drive(step_once, stepped_controls, steady(ticks_per_second));

  double ticks_off = 0;
  std::set<std::uint64_t> stepped_hashes{stepped.hash};
  const auto measure = [&](const std::string& name, const auto& frames, double limit_m) {
    stepped_hashes.insert(drive(client, stepped_controls, frames).hash);
    const Drive run = drive(client, smooth_controls, frames);
    keep_largest(ticks_off, run.ticks_off_wall_time);
    report.at_most(name + ".path_error_m", path_error_m(run, smooth), limit_m);
    return report.figures.back().value;
  };
  Series sampled{.name = "fixed 240 Hz tick"};
  Series tied{.name = "one step of the frame's length"};
  for (const double fps : frame_rates) {
    sampled.points.push_back(
        {fps, measure(fmt::format("at_{}_fps", fps), steady(fps), steady_limit_m)});
    tied.points.push_back(
        {fps, path_error_m(drive(step_by_frame_length, smooth_controls, steady(fps)), smooth)});
  }
  measure("ragged_frames", ragged(), ragged_limit_m);
  report.exactly("ticks_off_wall_time", ticks_off, 0);
  report.exactly("controls_moved_on_the_second.distinct_hashes",
                 static_cast<double>(stepped_hashes.size()), 1);
  report.at_least("frame_tied.at_15_fps.path_error_m", tied.points[0].y, 10 * steady_limit_m);
  report.at_least("frame_tied.at_30_fps.path_error_m", tied.points[1].y, steady_limit_m);
  report.chart = {"A weave over a jump, with the controls read once a frame",
                  "frames a second",
                  {{.y_label = "distance from the reference path (m)",
                    .series = {sampled, tied},
                    .log_y = true}},
                  true};
  return report;
}

Report frame_rate() {
  return check_frame_rates(
      [sampler = InputSampler()](Rig& rig, nanoseconds length, const Input& controls) mutable {
        sampler.add_frame(length, controls);
        while (const std::optional<Input> input = sampler.next_input(rig.world.state.tick)) {
          rig.step(*input);
        }
      });
}

}  // namespace chicane::lab
