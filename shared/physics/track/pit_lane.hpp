// The pit lane: a band of the ribbon beside the road, behind a finite wall. It is paved run-off, so
// a car in it is `CarFlag::off_track`.
#pragma once

#include <cstdint>
#include <string>

#include "shared/physics/track/pit_lane_wish.hpp"
#include "shared/physics/track/ribbon.hpp"

namespace chicane {

inline constexpr std::int32_t min_pit_lane_m = 80;
inline constexpr std::int32_t max_pit_lane_m = 1500;

/// A lane that is fitted before any room is known has boxes for as many seats as a room may have.
inline constexpr std::uint32_t most_pit_boxes = 64;

/// Under the safety car, the lane's limit is at most this share of the road's.
inline constexpr float pit_share_of_road_speed = 0.8F;

inline constexpr float mps_per_kph = 1 / 3.6F;

/// The track laid out again with this lane, which `Track::pit_lane` then describes. The spec may
/// come from outside: an error says why the lane does not fit.
Result<Track> with_pit_lane(const Track& track, const PitLaneSpec& spec);

/// The track as its spec has it.
Track without_pit_lane(const Track& track);

/// The best lane that is as wished, with a box for each seat if there is room. Unless the wish has
/// its ends, it passes the start line. An error says why none fits, and what to do.
Result<PitLaneSpec> fit_pit_lane(const Track& track, std::uint32_t seats,
                                 const PitLaneWish& wish = {});

/// The lane that the track's file or options place, once checked; or else the fitted one.
Result<PitLaneSpec> choose_pit_lane(const Track& track, std::uint32_t seats);

/// For a person: "on the left, from -310 m to 310 m; 80 km/h; 58 boxes".
std::string describe(const PitLane& lane);

/// What lies beyond a segment's kerb. A lane paves some of what the track's spec has there.
Surface run_off_at(const Track& track, std::uint32_t segment, bool on_left);

// The rest need a track that has a lane.

/// A station of the lap, as the lane's own are counted: within half a lap of the lane's middle.
inline float pit_station_m(const Track& track, float station_m) {
  const PitLane& lane = *track.pit_lane();
  const float from_middle_m = station_m - (lane.entry_m + lane.exit_m) / 2;
  return abs(from_middle_m) <= track.length_m() / 2
             ? station_m
             : station_m - flip_sign(track.length_m(), from_middle_m);
}

enum class PitZone : std::uint8_t { none, entry, lane, exit };

/// `none` on the road's side of the wall, and of the line that continues it to the entry and exit.
inline PitZone pit_zone_at(const Track& track, const TrackPoint& place) {
  const PitLane& lane = *track.pit_lane();
  if (lane.side * (place.offset_m - lane.wall_m) <= 0) {
    return PitZone::none;
  }
  const float station_m = pit_station_m(track, place.station_m);
  if (station_m < lane.entry_m || station_m > lane.exit_m) {
    return PitZone::none;
  }
  if (station_m < lane.wall_from_m) {
    return PitZone::entry;
  }
  return station_m > lane.wall_to_m ? PitZone::exit : PitZone::lane;
}

/// The offset of a smooth way through: along the road's edge to the entry, out to the fast lane
/// before the wall begins, and back to the road's edge at the exit.
float pit_path_offset_m(const Track& track, float station_m);

}  // namespace chicane
