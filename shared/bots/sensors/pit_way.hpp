// The way through the pit lane, as a driver sees it.
#pragma once

#include <optional>

#include "shared/bots/sensors/bearings.hpp"

namespace chicane {

/// The way leaves the middle of the road this far before the lane's entry, and is back there as far
/// beyond its exit. On a short lap it takes less.
inline constexpr float pit_approach_m = 120;

/// In the lane, its entry or its exit. It is false on a track without a lane.
bool is_at_pits(const Track& track, const TrackPoint& place);

/// Along the centre line, to the next time that the car passes a station: from 0 to a lap.
float distance_ahead_m(const Track& track, const Bearings& car, float station_m);

/// The point of the way that lies so far ahead along the centre line: x ahead of the car, and y to
/// its left. Nothing where the way is the middle of the road, as on a track without a lane.
std::optional<Vec2> pit_way_ahead_m(const Track& track, const Bearings& car, float ahead_m);

}  // namespace chicane
