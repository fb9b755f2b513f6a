// From a map to the outline of one of its laps.
#pragma once

#include "shared/formats/content/tracks/maps/map_data.hpp"
#include "shared/formats/content/tracks/track_options.hpp"

namespace chicane {

/// The lap is the centre line, unless the map is of two lines that are named left and right.
Result<Outline> outline_of_map(const MapData& map, const TrackOptions& options, ImportLog& log);

/// Each map holds one edge of the road.
Result<Outline> outline_between_maps(const MapData& left, const MapData& right,
                                     const TrackOptions& options, ImportLog& log);

}  // namespace chicane
