#include "shared/bots/driver/driver.hpp"

#include <algorithm>
#include <utility>

#include "shared/bots/driver/pedals.hpp"
#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

/// A longer pause between decisions, as on a stalled link, counts as this long.
constexpr Tick longest_pause_ticks = 6 * ticks_per_decision;

/// Pedals move in steps of a fifteenth, and finer ones where the world has less grip.
constexpr float pedal_step = 17;

/// Steering moves in steps that change the side acceleration by about this much.
constexpr float steer_step_mps2 = 0.25F;
constexpr float coarsest_steer_step = 8;

float seconds_of(Tick ticks) {
  return static_cast<float>(ticks) * tick_s;
}

/// Stays where it is until a whole step is wanted. Inputs that rest are what makes a ghost small.
int settle(int held, int wanted, int step) {
  return held + (wanted - held) / step * step;
}

std::uint8_t settle_pedal(std::uint8_t held, std::uint8_t wanted, int step) {
  const bool is_at_end = wanted == 0 || wanted == full_pedal;
  return is_at_end ? wanted : static_cast<std::uint8_t>(settle(held, wanted, step));
}

Input settle(const Situation& now, const Input& held, const Input& wanted) {
  const float step_rad =
      steer_step_mps2 * now.spec().chassis.wheelbase_m / max(square(now.speed_mps), 1);
  const float step = step_rad / now.spec().steering.lock_rad * full_steer;
  const int steer =
      settle(held.steer, wanted.steer, static_cast<int>(clamp(step, 1, coarsest_steer_step)));
  const auto notch = static_cast<int>(clamp(pedal_step * now.form.world_grip, 1, pedal_step));
  return {static_cast<std::int16_t>(steer), settle_pedal(held.throttle, wanted.throttle, notch),
          settle_pedal(held.brake, wanted.brake, notch), wanted.buttons};
}

}  // namespace

Driver::Driver(std::shared_ptr<const DrivingPlan> plan, std::uint32_t seat, std::uint64_t seed,
               Skill skill)
    : plan_(std::move(plan)), seat_(seat), talent_(draw_talent(skill, seed)) {}

Input Driver::drive(const World& world) {
  const FloatEnvironment ieee;
  const CarState& car = world.state.cars[seat_];
  const Tick tick = world.state.tick;
  if (!car.is(CarFlag::present) || tick < world.scene.settings.start_tick) {
    memory_ = {};
    return {};
  }
  const Tick ticks = std::clamp<Tick>(tick - std::min(memory_.tick, tick), 1, longest_pause_ticks);
  memory_.ticks_since_survey += ticks;
  const bool surveys = !memory_.form || memory_.ticks_since_survey >= ticks_per_survey;
  if (surveys) {
    memory_.form = judge_form(world, *plan_, talent_, car);
  }
  const Situation now = assess(world, *plan_, talent_, *memory_.form, car, seconds_of(ticks));
  if (surveys) {
    memory_.racecraft.survey(now, seconds_of(std::exchange(memory_.ticks_since_survey, 0)));
  }
  memory_.input = settle(now, memory_.input, decide(now))
                      .with(Button::reset, memory_.last_resort.wants_reset(now));
  memory_.tick = tick;
  return memory_.input;
}

Input Driver::decide(const Situation& now) {
  const Course course = memory_.racecraft.follow_course(now);
  const Aim aim = take_aim(now, course);
  if (const std::optional<Input> rescue = memory_.recovery.take_over(now, course, aim)) {
    memory_.steering = {};
    return *rescue;
  }
  const Pedals pedals = work_pedals(now, course, aim);
  return quantise_input(pedals.throttle, pedals.brake, memory_.steering.steer(now, aim))
      .with(Button::clutch, pedals.clutch)
      .with(Button::boost, pedals.boost)
      .with(Button::drs, pedals.drs);
}

}  // namespace chicane
