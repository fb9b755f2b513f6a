// The second half of `locate`, for the step to inline: a `TrackPoint` is slow to return.
#pragma once

#include "shared/physics/track/ribbon.hpp"
#include "shared/physics/track/segment_geometry.hpp"

namespace chicane {

/// Takes the segment that `find_segment` gave for this place.
inline TrackPoint track_point_in(const Track& track, std::uint32_t index, const Position& place) {
  const TrackSegment& segment = track.segment(index);
  const SegmentPoint<float> point = place_in(segment, plan(relative_to(segment, place)));
  const float station_m = segment.station_m + point.share * segment.length_m;
  // Rounding must not carry a car over the start line before it gets there.
  const float last_station_m = track.length_m() * (1 - 0x1p-23F);
  return {index, min(station_m, last_station_m), point.offset_m};
}

}  // namespace chicane
