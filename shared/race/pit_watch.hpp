// Follows one car through the pit lane, and watches its speed wherever there is a limit.
#pragma once

#include <cstdint>

#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

/// What a car did in one step.
struct PitNews {
  bool stopped = false;  // Its service ended.
  /// It came in to serve a drive-through, and left at the far end without a stop or speeding.
  bool drove_through = false;
  bool sped_in_lane = false;
  bool sped_under_safety_car = false;
  /// It left the lane early after a stop, and so saved this much.
  Microseconds skipped_us = 0;
};

class PitWatch {
 public:
  /// In most ticks it has not, and then `observe` may be left out.
  bool has_work(const World& world, const CarCondition& condition) const {
    return condition.pit_phase != PitPhase::on_track || phase_ != PitPhase::on_track ||
           world.state.safety_car_tick != 0 || fast_ticks_ != 0;
  }

  /// Call after every step, with the input that the car had.
  PitNews observe(const World& world, const CarState& car, const Input& input,
                  bool owes_drive_through);

  /// What a car that has made its stop would save if its pass ended where it is.
  Microseconds skipped_us(const World& world, const CarState& car) const;

 private:
  friend class RulesCodec;

  void watch_speed(const World& world, const CarState& car, const Input& input, PitNews& news);

  PitPhase phase_ = PitPhase::on_track;  // As last seen.
  // Of the pass that the car is on.
  bool can_serve_ = false;  // A drive-through.
  bool has_sped_ = false;
  /// How long it has been too fast.
  std::uint32_t fast_ticks_ = 0;
};

}  // namespace chicane
