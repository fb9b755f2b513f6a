// Where the start line goes, on a lap that comes from a map.
#pragma once

#include "shared/formats/content/tracks/maps/map_laps.hpp"

namespace chicane {

/// Sets the outline's `start_m`, and notes how it was chosen. The outline is in metres east and
/// north of `origin`, times `scale`.
void place_start_line(Outline& outline, const MapData& map, const MapLap& lap,
                      const GeoPoint& origin, double scale, ImportLog& log);

}  // namespace chicane
