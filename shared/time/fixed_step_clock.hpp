// Turns frames of any length into whole ticks, so that the frame rate never reaches the physics.
#pragma once

#include <algorithm>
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
  std::uint32_t advance(std::chrono::nanoseconds frame) {
    const auto counted = std::clamp(frame, std::chrono::nanoseconds::zero(), longest_frame);
    nanoticks_ += static_cast<std::uint64_t>(counted.count()) * ticks_per_second;
    const auto due = static_cast<std::uint32_t>(nanoticks_ / std::nano::den);
    nanoticks_ %= std::nano::den;
    ticks_ += due;
    return due;
  }

  /// All that have fallen due.
  Tick ticks() const { return ticks_; }

  /// How far the time is from the last tick to the next, in [0, 1).
  float alpha() const {
    // Rounded down to the 24 bits of a float, because the nearest float could be 1.
    const std::uint64_t bits = (nanoticks_ << 24U) / std::nano::den;
    return static_cast<float>(bits) * 0x1p-24F;
  }

 private:
  Tick ticks_ = 0;
  std::uint64_t nanoticks_ = 0;
};

/// The length of frame number `index` at a steady rate. Lengths differ by a nanosecond where they
/// must, so that their rounding does not add up.
inline std::chrono::nanoseconds steady_frame_length(double frames_per_second, std::uint64_t index) {
  const auto start = [&](std::uint64_t frame) {
    const double start_ns = static_cast<double>(frame) * std::nano::den / frames_per_second;
    return std::chrono::nanoseconds(static_cast<std::int64_t>(start_ns));
  };
  return start(index + 1) - start(index);
}

}  // namespace chicane
