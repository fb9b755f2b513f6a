// A pass through the pit lane, from the call until the car is back on a line.
#pragma once

#include <memory>
#include <optional>

#include "shared/bots/driver/situation.hpp"

namespace chicane {

class Pitting {
 public:
  /// Ends a pass that is over, and begins one for a car that finds itself in the lane. True once a
  /// lap, at the place where the driver has to decide whether to come in. Call it at every survey,
  /// on a track that has a lane.
  bool reaches_call(const World& world, const DrivingPlan& plan, const CarState& car);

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
