#include <algorithm>
#include <cmath>
#include <vector>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/time/fixed_step_clock.hpp"
#include "shared/time/input_sampler.hpp"
#include "shared/time/interpolation.hpp"

namespace chicane {
namespace {

using namespace std::chrono_literals;

Quat yawed(double angle_rad) {
  return {static_cast<float>(std::cos(angle_rad / 2)), 0, 0,
          static_cast<float>(std::sin(angle_rad / 2))};
}

double yaw_of(const Quat& q) {
  return std::remainder(2 * std::atan2(double{q.z}, double{q.w}), 2 * M_PI);
}

CarState car_at(double x_m, float speed_mps, double yaw_rad = 0) {
  CarState car{.body = {{x_m, 0, 0}, yawed(yaw_rad), {speed_mps, 0, 0}}};
  car.mark(CarFlag::present);
  return car;
}

TEST_CASE("ten seconds are 2400 ticks at any steady frame rate") {
  for (const int fps : {15, 30, 55, 70, 144, 240, 350, 9973}) {
    CAPTURE(fps);
    FixedStepClock clock;
    Tick due = 0;
    for (int frame = 0; frame < 10 * fps; ++frame) {
      due += clock.advance(steady_frame_length(fps, frame));
    }
    CHECK(due == 2400);
    CHECK(clock.ticks() == 2400);
    CHECK(clock.alpha() == 0);
  }
}

TEST_CASE("a frame adds at most a tenth of a second, and never takes time back") {
  FixedStepClock clock;
  CHECK(clock.advance(101ms) == 24);
  CHECK(clock.advance(std::chrono::nanoseconds::max()) == 24);
  CHECK(clock.advance(-1h) == 0);
  CHECK(clock.ticks() == 48);
  CHECK(clock.alpha() == 0);
}

TEST_CASE("alpha is the share of a tick that has passed, and stays under 1") {
  FixedStepClock clock;
  CHECK(clock.advance(1ms) == 0);
  CHECK(clock.alpha() == doctest::Approx(0.24));
  // Two ticks are 8,333,333.3 ns.
  CHECK(clock.advance(7'333'333ns) == 1);
  CHECK(clock.alpha() > 0.9999F);
  CHECK(clock.alpha() < 1);
  CHECK(clock.advance(1ns) == 1);
  CHECK(clock.alpha() < 0.0001F);
}

TEST_CASE("the clock does not drift over 30 days of ragged frames") {
  constexpr std::uint64_t seed = 30;
  CAPTURE(seed);
  Random random(seed);
  FixedStepClock clock;
  constexpr std::int64_t cycle_ns = 1'000'000'000;
  std::vector<std::chrono::nanoseconds> second;
  for (std::int64_t left_ns = cycle_ns; left_ns > 0; left_ns -= second.back().count()) {
    second.emplace_back(std::min<std::int64_t>(left_ns, 90'000'000 + random.below(10'000'000)));
  }
  constexpr Tick seconds = Tick{30} * 24 * 3600;
  const std::chrono::nanoseconds* frames = second.data();
  const std::size_t count = second.size();
  for (Tick i = 0; i < seconds * count; ++i) {
    clock.advance(frames[i % count]);
  }
  CHECK(clock.ticks() == seconds * 240);
  CHECK(clock.alpha() == 0);
}

TEST_CASE("slerp turns at a steady rate, through large angles and tiny ones") {
  for (const double angle_rad : {0.0, 1e-4, 0.01, 1.0, 3.0}) {
    for (const float share : {0.0F, 0.1F, 0.5F, 0.8F, 1.0F}) {
      CAPTURE(angle_rad);
      CAPTURE(share);
      const Quat between = slerp(yawed(-0.5), yawed(angle_rad - 0.5), share);
      CHECK(std::abs(yaw_of(between) - (angle_rad * share - 0.5)) < 1e-5);
      CHECK(dot(between, between) == doctest::Approx(1));
    }
  }
}

TEST_CASE("slerp takes the shorter way round") {
  CHECK(std::abs(yaw_of(slerp(yawed(3), yawed(-3), 0.5F))) == doctest::Approx(M_PI));
  CHECK(yaw_of(slerp(yawed(0.2), yawed(0.4) * -1.0F, 0.5F)) == doctest::Approx(0.3));
}

TEST_CASE("frames with no tick in them still move the picture evenly") {
  constexpr float speed_mps = 60;
  constexpr double tick_m = speed_mps / 240.0;
  FixedStepClock clock;
  for (int frame = 1; frame <= 100; ++frame) {
    clock.advance(1ms);
    const double x_m = 3000 + static_cast<double>(clock.ticks()) * tick_m;
    const Pose pose =
        blend_pose(car_at(x_m, speed_mps), car_at(x_m + tick_m, speed_mps), clock.alpha());
    CHECK(std::abs(pose.position_m.x - (3000 + frame / 1000.0 * speed_mps)) < 1e-6);
  }
}

TEST_CASE("a car that joins or is reset is not drawn on its way there") {
  CHECK(blend_pose(CarState{}, car_at(0.2, 0), 0.5F).position_m.x == 0.2);
  const Pose reset = blend_pose(car_at(100, 2, 3), car_at(92, 0), 0.5F);
  CHECK(reset.position_m.x == 92);
  CHECK(yaw_of(reset.orientation) == 0);
}

TEST_CASE("a new reading of the controls takes effect on the next tick that is a multiple of 4") {
  InputSampler sampler;
  std::vector<int> steering;
  for (std::int16_t frame = 1; frame <= 4; ++frame) {
    sampler.add_frame(12'500us, {.steer = frame});  // 3 ticks.
    while (const std::optional<Input> input = sampler.next_input(steering.size())) {
      steering.push_back(input->steer);
    }
  }
  CHECK(steering == std::vector{1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3});
}

}  // namespace
}  // namespace chicane
