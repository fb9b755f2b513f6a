// The frame-rate experiment must be able to fail. Each client here has one fault.
#include "shared/tools/lab/frame_rate.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/time/input_sampler.hpp"

namespace chicane::lab {
namespace {

using std::chrono::nanoseconds;

constexpr auto hashes = "controls_moved_on_the_second.distinct_hashes";

bool passes(const Report& report, std::string_view name) {
  const auto figure = std::ranges::find(report.figures, name, &Figure::name);
  REQUIRE(figure != report.figures.end());
  return figure->passed();
}

/// The real sampler, behind a fault that may change each frame's length and controls.
Report with_fault(const std::function<void(nanoseconds&, Input&)>& fault) {
  return check_frame_rates(
      [fault, sampler = InputSampler()](Rig& rig, nanoseconds length, Input controls) mutable {
        fault(length, controls);
        sampler.add_frame(length, controls);
        while (const std::optional<Input> input = sampler.next_input(rig.world.state.tick)) {
          rig.step(*input);
        }
      });
}

TEST_CASE("frame-rate passes a client without a fault") {
  CHECK(std::ranges::all_of(with_fault([](nanoseconds&, Input&) {}).figures, &Figure::passed));
}

TEST_CASE("frame-rate fails a clock that counts whole milliseconds") {
  const Report report = with_fault([](nanoseconds& length, Input&) {
    length = std::chrono::round<std::chrono::milliseconds>(length);
  });
  CHECK_FALSE(passes(report, "ticks_off_wall_time"));
  CHECK_FALSE(passes(report, hashes));
  CHECK_FALSE(passes(report, "at_350_fps.path_error_m"));
}

TEST_CASE("frame-rate fails a client that uses the controls of the frame before") {
  const Report report = with_fault(
      [last = Input()](nanoseconds&, Input& controls) mutable { std::swap(last, controls); });
  CHECK(passes(report, "ticks_off_wall_time"));
  CHECK_FALSE(passes(report, hashes));
}

TEST_CASE("frame-rate fails a client that smooths the steering by a share of each frame") {
  const Report report = with_fault([steer = 0.0](nanoseconds&, Input& controls) mutable {
    steer += 0.2 * (controls.steer - steer);
    controls.steer = static_cast<std::int16_t>(std::lround(steer));
  });
  CHECK_FALSE(passes(report, hashes));
  CHECK_FALSE(passes(report, "at_15_fps.path_error_m"));
}

TEST_CASE("frame-rate fails a client that takes one step of each frame's length") {
  const Report report = check_frame_rates([](Rig& rig, nanoseconds length, const Input& controls) {
    rig.solver.step_s = std::chrono::duration<float>(length).count();
    rig.step(controls);
  });
  CHECK_FALSE(passes(report, "ticks_off_wall_time"));
  CHECK_FALSE(passes(report, hashes));
  CHECK_FALSE(passes(report, "at_30_fps.path_error_m"));
}

}  // namespace
}  // namespace chicane::lab
