// What a driver does during one tick. These are levels, not presses: the step finds the edges.
#pragma once

#include <cstdint>

#include "shared/physics/vehicle/pit_request.hpp"

namespace chicane {

enum class Button : std::uint16_t {
  handbrake = 1U << 0U,
  boost = 1U << 1U,
  drs = 1U << 2U,
  /// While held, the gearbox shifts only when told to.
  manual = 1U << 3U,
  shift_up = 1U << 4U,
  shift_down = 1U << 5U,
  /// While held, the automatic gearbox selects reverse once the car has all but stopped.
  reverse = 1U << 6U,
  clutch = 1U << 7U,
  abs_off = 1U << 8U,
  tcs_off = 1U << 9U,
  /// Asks the server to put the car back on the track. The step does not see it.
  reset = 1U << 10U,
};

inline constexpr std::uint16_t all_buttons = (1U << 11U) - 1;
inline constexpr std::int16_t full_steer = 2047;
inline constexpr std::uint8_t full_pedal = 255;

struct Input {
  std::int16_t steer = 0;  // Positive to the left, up to `full_steer` either way.
  std::uint8_t throttle = 0;
  std::uint8_t brake = 0;
  std::uint16_t buttons = 0;
  PitRequest pit{};  // Empty in a world of physics revision 1.

  constexpr bool holds(Button button) const {
    return (buttons & static_cast<std::uint16_t>(button)) != 0;
  }

  constexpr Input with(Button button, bool held = true) const {
    const auto bit = static_cast<std::uint16_t>(button);
    Input changed = *this;
    changed.buttons = static_cast<std::uint16_t>(held ? buttons | bit : buttons & ~bit);
    return changed;
  }

  bool operator==(const Input&) const = default;
};

/// Whether an input from outside is one that a driver could have made.
constexpr bool is_valid(const Input& input) {
  return input.steer >= -full_steer && input.steer <= full_steer && input.buttons <= all_buttons &&
         is_valid(input.pit);
}

/// Takes pedals from 0 to 1 and steering from -1 to 1. Anything beyond is clamped, and NaN is 0.
Input quantise_input(float throttle, float brake, float steer);

}  // namespace chicane
