// How an ace finds the limit. The model of the car is only close, and errs differently for each
// car and corner. So the ace starts by trusting all of it, drives laps in a world of its own, and
// counts on less grip wherever it got into trouble.
#pragma once

#include <vector>

#include "shared/bots/driver/plan.hpp"

namespace chicane {

/// Makes `line`, which has no speeds yet, the plan's racing line.
void practise(DrivingPlan& plan, std::vector<Waypoint> line, const Track& track,
              const CarModel& car);

}  // namespace chicane
