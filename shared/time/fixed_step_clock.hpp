// Turns frames of any length into whole ticks, so that the frame rate never reaches the physics.
#pragma once

#include <chrono>
#include <cstdint>

#include "shared/physics/world/frame.hpp"

namespace chicane {

/// A tick is no whole number of nanoseconds, so the clock counts in billionths of a tick. A
/// nanosecond is exactly 240 of those: nothing is rounded, and so nothing drifts.
class FixedStepClock {
 public:
  /// A longer frame counts as this long. After a stall the simulation then falls behind, where
  /// catching up would make the next frame longer still.
  static constexpr std::chrono::nanoseconds longest_frame = std::chrono::milliseconds(100);

  /// Adds a frame's time, and returns how many ticks are now due. A negative time adds nothing.
  std::uint32_t advance(std::chrono::nanoseconds frame);

  /// All that have fallen due.
  Tick ticks() const { return ticks_; }

  /// How far the time is from the last tick to the next, in [0, 1).
  float alpha() const;

 private:
  Tick ticks_ = 0;
  std::uint64_t nanoticks_ = 0;
};

/// The length of frame number `index` at a steady rate. Lengths differ by a nanosecond where they
/// must, so that their rounding does not add up.
std::chrono::nanoseconds steady_frame_length(double frames_per_second, std::uint64_t index);

}  // namespace chicane
