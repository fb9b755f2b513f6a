// A pass through the pit lane, from the call until the car is back on a line.
#pragma once

#include <memory>
#include <optional>

#include "shared/bots/driver/situation.hpp"

namespace chicane {

enum class PitChoice : std::uint8_t {
  none,
  /// Once a lap, at the place where the driver has to decide.
  may_come_in,
  /// The car is in the lane by accident, or the driver has only just taken it over.
  must_go_through,
};

class Pitting {
 public:
  /// Ends a pass that is over, and tells whether one can begin. Call it at every survey, on a track
  /// that has a lane.
  PitChoice follow(const World& world, const CarState& car);

  /// A request without `stop` drives through.
  void begin(const World& world, const DrivingPlan& plan, const CarState& car, PitRequest request);

  /// The plan to drive by, or null without a pass.
  const DrivingPlan* route() const { return route_.get(); }
  PitRequest request() const { return request_; }

 private:
  std::shared_ptr<const DrivingPlan> route_;
  PitRequest request_;
  bool has_decided_ = false;
};

/// The speed at which a driver on its route gets past the wall's end, and gives way at the exit.
float pitting_speed_mps(const Situation& now);

}  // namespace chicane
