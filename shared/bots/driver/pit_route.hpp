// The way through the pit lane: a plan whose three lines all lead there, and part again after it.
#pragma once

#include <memory>
#include <optional>

#include "shared/bots/driver/plan.hpp"

namespace chicane {

/// Where a driver's pass begins and ends, in rising order. These are stations as the lane's own are
/// counted, and they span less than a lap.
struct PitStations {
  float call_m;    // It decides whether to come in.
  float leave_m;   // It leaves its line for the road's edge.
  float rejoin_m;  // It is back on a line.
};

/// From one station to another, going forwards round the lap.
inline float metres_ahead(const Track& track, float from_m, float to_m) {
  const float share = centred_fraction((to_m - from_m) / track.length_m());
  return (share < 0 ? share + 1 : share) * track.length_m();
}

/// The track has a lane.
PitStations pit_stations(const Track& track);

/// It differs from `plan` only between the call and the rejoining. It pulls into a box if it is
/// given one's station. It takes about a millisecond.
std::shared_ptr<const DrivingPlan> plan_pit_route(const DrivingPlan& plan, const Track& track,
                                                  const CarModel& car, std::optional<float> box_m);

}  // namespace chicane
