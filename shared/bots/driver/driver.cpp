#include "shared/bots/driver/driver.hpp"

#include <algorithm>
#include <utility>

#include "shared/bots/driver/pedals.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/race/heat.hpp"

namespace chicane {
namespace {

/// A longer pause between decisions, as on a stalled link, counts as this long.
constexpr Tick longest_pause_ticks = 6 * ticks_per_decision;

/// A driver who has met a soaked patch takes this long to trust that the road is dry.
constexpr float wet_memory_s = 30;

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

Input Driver::drive(const Heat& heat) {
  return drive(heat.world(), heat.has_race() ? &heat.race() : nullptr);
}

Input Driver::drive(const World& world, const Race* race) {
  const FloatEnvironment ieee;
  const Tick tick = world.state.tick;
  if (!world.state.cars[seat_].is(CarFlag::present)) {
    memory_ = {};
    return {};
  }
  if (tick < world.scene.settings.start_tick) {
    if (!memory_.start || memory_.form) {
      memory_ = {};
      memory_.start = choose_start(world, race);
    }
    return {.pit = *memory_.start};
  }
  const Tick ticks = std::clamp<Tick>(tick - std::min(memory_.tick, tick), 1, longest_pause_ticks);
  memory_.ticks_since_survey += ticks;
  if (!memory_.form || memory_.ticks_since_survey >= ticks_per_survey) {
    survey(world, race, seconds_of(std::exchange(memory_.ticks_since_survey, 0)));
  }
  const Situation now = situation(world, *memory_.form, seconds_of(ticks));
  memory_.input = settle(now, memory_.input, decide(now))
                      .with(Button::reset, memory_.last_resort.wants_reset(now));
  memory_.input.pit = memory_.pitting.request();
  memory_.tick = tick;
  return memory_.input;
}

PitRequest Driver::choose_start(const World& world, const Race* race) {
  const Endurance* endurance = world.endurance();
  if (endurance == nullptr || race == nullptr ||
      (endurance->fuel_rate == 0 && !endurance->has_compounds())) {
    return {};
  }
  const Form form =
      judge_form(world, *plan_, talent_, world.state.cars[seat_], verge_wetness(world));
  return memory_.strategist.choose_start(situation(world, form, 0), race);
}

void Driver::survey(const World& world, const Race* race, float since_last_s) {
  const float known_wetness =
      memory_.form ? memory_.form->wetness - since_last_s / wet_memory_s : 0;
  const Form& form = memory_.form.emplace(
      judge_form(world, *plan_, talent_, world.state.cars[seat_], known_wetness));
  Restraints restraints;
  if (const std::optional<PitLane>& lane = world.track().pit_lane()) {
    attend_to_pits(assess(world, *plan_, talent_, form, world.state.cars[seat_], 0), race,
                   since_last_s);
    restraints.pit_side = memory_.pitting.route() != nullptr ? lane->side : 0;
  }
  if (world.endurance() != nullptr) {
    restraints.flag = race != nullptr ? flag_for(world, *race, seat_) : flag_for(world, seat_);
  }
  memory_.racecraft.survey(situation(world, form, 0), race, restraints, since_last_s);
}

void Driver::attend_to_pits(const Situation& now, const Race* race, float since_last_s) {
  memory_.strategist.watch(now, since_last_s);
  const PitChoice choice = memory_.pitting.follow(now.world, now.car);
  if (choice == PitChoice::none) {
    return;
  }
  std::optional<PitRequest> call = memory_.strategist.make_call(now, race);
  if (order_) {
    call = std::exchange(order_, std::nullopt);
  }
  if (call || choice == PitChoice::must_go_through) {
    memory_.pitting.begin(now.world, *plan_, now.car, call.value_or(PitRequest()));
  }
}

Situation Driver::situation(const World& world, const Form& form, float elapsed_s) const {
  const DrivingPlan* route = memory_.pitting.route();
  return assess(world, route != nullptr ? *route : *plan_, talent_, form, world.state.cars[seat_],
                elapsed_s);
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
