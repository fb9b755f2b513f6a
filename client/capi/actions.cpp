#include "client/capi/actions.hpp"

#include <cmath>

#include "client/capi/boundary.hpp"

namespace chicane {
namespace {

constexpr bool is_button(int bit, Button button) {
  return bit == static_cast<int>(button);
}

static_assert(is_button(CHICANE_BUTTON_HANDBRAKE, Button::handbrake) &&
              is_button(CHICANE_BUTTON_BOOST, Button::boost) &&
              is_button(CHICANE_BUTTON_DRS, Button::drs) &&
              is_button(CHICANE_BUTTON_MANUAL, Button::manual) &&
              is_button(CHICANE_BUTTON_SHIFT_UP, Button::shift_up) &&
              is_button(CHICANE_BUTTON_SHIFT_DOWN, Button::shift_down) &&
              is_button(CHICANE_BUTTON_REVERSE, Button::reverse) &&
              is_button(CHICANE_BUTTON_CLUTCH, Button::clutch) &&
              is_button(CHICANE_BUTTON_ABS_OFF, Button::abs_off) &&
              is_button(CHICANE_BUTTON_TCS_OFF, Button::tcs_off) &&
              is_button(CHICANE_BUTTON_RESET, Button::reset));
static_assert(CHICANE_TICKS_PER_SECOND == ticks_per_second);
static_assert(CHICANE_TYRES_SOFT == static_cast<int>(Compound::soft) &&
              CHICANE_TYRES_WET == static_cast<int>(Compound::wet));

bool is_sound(const chicane_action& action) {
  return !std::isunordered(action.steer, action.throttle) &&
         !std::isunordered(action.brake, action.pit_fuel) && action.buttons <= all_buttons &&
         action.pit_tyres <= CHICANE_TYRES_WET;
}

/// The action is not sound.
[[gnu::cold]] Error fault_in(const chicane_action& action) {
  if (action.buttons > all_buttons) {
    return fail("an action has the buttons {:#x}; expected none beyond {:#x}", action.buttons,
                all_buttons);
  }
  if (action.pit_tyres > CHICANE_TYRES_WET) {
    return fail("an action has pit_tyres {}; expected 0, or a CHICANE_TYRES_ value",
                action.pit_tyres);
  }
  if (std::isnan(action.pit_fuel)) {
    return fail("an action has NaN for pit_fuel");
  }
  return fail("an action has steer {}, throttle {} and brake {}; expected no NaN", action.steer,
              action.throttle, action.brake);
}

PitRequest pit_request_of(const chicane_action& action) {
  const long percent = std::lround(saturate(action.pit_fuel) * full_tank_percent);
  return {.stop = true,
          .repair = action.pit_repair != 0,
          .tyres = static_cast<Compound>(action.pit_tyres),
          .fuel_percent = static_cast<std::uint8_t>(percent)};
}

}  // namespace

Status check_action(const chicane_action& action) {
  return is_sound(action) ? Status() : fault_in(action);
}

Status check_actions(ApiLayout layout, const chicane_action* actions, std::uint32_t learners) {
  for (std::uint32_t learner = 0; learner < learners; ++learner) {
    if (const chicane_action action = layout.read(actions, learner); !is_sound(action)) {
      return learners == 1 ? fault_in(action)
                           : within(fmt::format("learner {}", learner), fault_in(action));
    }
  }
  return {};
}

void require_action_ticks(std::uint32_t ticks) {
  if (ticks < 1 || ticks > ticks_per_second) {
    refuse(fail("`ticks` is {}; expected 1 to {}", ticks, ticks_per_second));
  }
}

Input input_of(const chicane_action& action, const World& world) {
  const Input levels = quantise_input(action.throttle, action.brake, action.steer);
  const bool asks_stop = action.pit_stop != 0 && world.endurance() != nullptr;
  return {.steer = levels.steer,
          .throttle = levels.throttle,
          .brake = levels.brake,
          .buttons = static_cast<std::uint16_t>(action.buttons),
          .pit = asks_stop ? pit_request_of(action) : PitRequest()};
}

}  // namespace chicane
