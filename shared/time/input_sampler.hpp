// Turns a display's frames, each with one reading of the controls, into ticks and their inputs.
#pragma once

#include <optional>

#include "shared/time/fixed_step_clock.hpp"

namespace chicane {

/// A driver's input changes at most 60 times a second, which keeps messages and ghosts small.
inline constexpr Tick ticks_per_input = 4;

class InputSampler {
 public:
  /// `controls` were read at the end of the frame, and stand for the whole of it.
  void add_frame(std::chrono::nanoseconds length, const Input& controls) {
    due_ticks_ += clock_.advance(length);
    controls_ = controls;
  }

  /// The input for the step from `tick`, while a step is due.
  std::optional<Input> next_input(Tick tick) {
    if (due_ticks_ == 0) {
      return std::nullopt;
    }
    --due_ticks_;
    if (tick % ticks_per_input == 0) {
      held_ = controls_;
    }
    return held_;
  }

  float alpha() const { return clock_.alpha(); }

 private:
  FixedStepClock clock_;
  std::uint32_t due_ticks_ = 0;
  Input controls_;
  Input held_;
};

}  // namespace chicane
