#pragma once

#include <vector>

#include "shared/formats/content/tracks/maps/map_data.hpp"

namespace chicane {

/// Metres east and north on the plane that touches the WGS 84 ellipsoid at `origin`, to the second
/// order, which is within 3 cm at 10 km in middle latitudes.
Position project(const GeoPoint& place, const GeoPoint& origin);

/// Seen from above.
std::vector<Plan> project_line(const std::vector<GeoPoint>& points, const GeoPoint& origin);

/// The point that `project` puts at this place, within some tens of kilometres of the origin.
GeoPoint unproject(const Position& place_m, const GeoPoint& origin);

}  // namespace chicane
