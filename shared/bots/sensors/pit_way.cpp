#include "shared/bots/sensors/pit_way.hpp"

#include <cmath>

#include "shared/physics/track/pit_lane.hpp"

namespace chicane {

bool is_at_pits(const Track& track, const TrackPoint& place) {
  if (!track.pit_lane()) {
    return false;
  }
  const PitLane& lane = *track.pit_lane();
  const float station_m = pit_station_m(track, place.station_m);
  const bool is_at_wall = station_m > lane.wall_from_m && station_m < lane.wall_to_m;
  // Beyond the wall's ends, all that is paved on the lane's side leads to it.
  const float beside_m = place.offset_m - (is_at_wall ? lane.wall_m : 0);
  return station_m >= lane.entry_m && station_m <= lane.exit_m && lane.side * beside_m > 0;
}

float distance_ahead_m(const Track& track, const Bearings& car, float station_m) {
  const float gap_m = std::fmod(station_m - car.place.station_m, track.length_m());
  return gap_m < 0 ? gap_m + track.length_m() : gap_m;
}

std::optional<Vec2> pit_way_ahead_m(const Track& track, const Bearings& car, float ahead_m) {
  if (!track.pit_lane()) {
    return std::nullopt;
  }
  const PitLane& lane = *track.pit_lane();
  const float station_m = std::fmod(car.place.station_m + ahead_m, track.length_m());
  const float at_m = pit_station_m(track, station_m);
  const float outside_m = max(lane.entry_m - at_m, at_m - lane.exit_m);
  const float approach_m = min(pit_approach_m, (track.length_m() - lane.exit_m + lane.entry_m) / 2);
  if (outside_m >= approach_m) {
    return std::nullopt;
  }
  const CrossSection section = section_at(track, station_m);
  const float middle_m = (section.left.road_m - section.right.road_m) / 2;
  const float offset_m =
      lerp(pit_path_offset_m(track, station_m), middle_m, saturate(outside_m / approach_m));
  return car.seen(plan(vector_cast<float>(place_on(section, offset_m))) - car.position_m);
}

}  // namespace chicane
