#include "shared/formats/content/tracks/maps/projection.hpp"

#include "shared/formats/content/tracks/curve.hpp"

namespace chicane {

Position project(const GeoPoint& place, const GeoPoint& origin) {
  constexpr double equator_radius_m = 6'378'137;
  constexpr double eccentricity_squared = 6.69437999014e-3;
  constexpr double radians = 3.14159265358979323846 / 180;

  const double sine = sin_of_turns(static_cast<float>(origin.y / 360));
  const double cosine = cos_of_turns(static_cast<float>(origin.y / 360));
  const double squash = 1 - eccentricity_squared * sine * sine;
  const double east_radius_m = equator_radius_m / sqrt(squash);
  const double north_radius_m = east_radius_m * (1 - eccentricity_squared) / squash;

  const double east_deg = place.x - origin.x;
  const double east_rad = (east_deg - 360 * nearest_whole(east_deg / 360)) * radians;
  const double north_m = (place.y - origin.y) * radians * north_radius_m;
  return {east_rad * (east_radius_m * cosine - north_m * sine),
          north_m + east_radius_m * sine * cosine * east_rad * east_rad / 2, place.z};
}

std::vector<Plan> project_line(const std::vector<GeoPoint>& points, const GeoPoint& origin) {
  std::vector<Plan> places;
  places.reserve(points.size());
  for (const GeoPoint& point : points) {
    places.push_back(plan(project(point, origin)));
  }
  return places;
}

GeoPoint unproject(const Position& place_m, const GeoPoint& origin) {
  constexpr double probe_deg = 1e-3;
  constexpr int rounds = 6;
  const Position probe_m = project(origin + GeoPoint{probe_deg, probe_deg, 0}, origin);
  GeoPoint point{origin.x, origin.y, place_m.z};
  for (int round = 0; round < rounds; ++round) {
    const Position miss_m = place_m - project(point, origin);
    point.x += clamp_magnitude(miss_m.x / max(probe_m.x, 1e-3) * probe_deg, 180);
    point.y += clamp_magnitude(miss_m.y / probe_m.y * probe_deg, 90);
  }
  return point;
}

}  // namespace chicane
