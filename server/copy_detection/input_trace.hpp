// The steering and pedals of a run, tick by tick. Buttons are left out, since some of them do
// nothing in some cars, and so could disguise a copy.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/physics/vehicle/input.hpp"

namespace chicane {

/// In the steps of an `Input`, added up over some ticks.
struct ControlSums {
  std::int32_t steer = 0;
  std::int32_t pedal = 0;  // The throttle less the brake.

  ControlSums operator-(ControlSums other) const {
    return {steer - other.steer, pedal - other.pedal};
  }
  bool operator==(const ControlSums&) const = default;
};

class InputTrace {
 public:
  void add(const Input& input) { add(input.steer, input.throttle - input.brake); }

  int ticks() const { return static_cast<int>(totals_.size()) - 1; }

  /// Of `count` ticks from `first`, which are all in the trace.
  ControlSums sum(int first, int count) const { return totals_[first + count] - totals_[first]; }

  /// The database holds these, so a change to them needs a migration.
  Bytes encode() const;
  static std::optional<InputTrace> decode(ByteView stored);

 private:
  void add(int steer, int pedal) {
    totals_.push_back({totals_.back().steer + steer, totals_.back().pedal + pedal});
  }

  /// Before each tick, and after the last. An hour at full lock fits.
  std::vector<ControlSums> totals_{{}};
};

/// A lap that has just been simulated, with the run that led up to it.
struct DrivenLap {
  InputTrace inputs;
  std::vector<float> stations_m;  // Where the car was in each tick.
  int first_tick = 0;             // Of the lap itself.
};

}  // namespace chicane
