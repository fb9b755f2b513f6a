// Where a room gets its house drivers' plans. One takes a tenth of a second, so a server makes them
// away from the rooms' threads.
#pragma once

#include <functional>
#include <future>
#include <memory>

#include "shared/bots/driver/driver.hpp"

namespace chicane {

using FuturePlan = std::shared_future<std::shared_ptr<const DrivingPlan>>;

/// It must not block.
using Planner =
    std::function<FuturePlan(std::shared_ptr<const Track>, std::shared_ptr<const CarModel>, Skill)>;

/// Plans on the thread that first asks for the result, which suits a room on a simulated clock.
inline FuturePlan plan_when_asked(std::shared_ptr<const Track> track,
                                  std::shared_ptr<const CarModel> car, Skill skill) {
  return std::async(std::launch::deferred, [track = std::move(track), car = std::move(car), skill] {
    return plan_driving(*track, *car, skill);
  });
}

}  // namespace chicane
