// Between places in the world and places on the ribbon.
//
// A search starts from a segment that is known to be near, and walks along the ribbon. So a road
// that crosses or runs beside this one is never found, and the track's length costs nothing.
#pragma once

#include <cstdint>

#include "shared/physics/track/track.hpp"

namespace chicane {

struct TrackPoint {
  std::uint32_t segment = 0;
  float station_m = 0;  // Along the centre line from the start line; less than the length.
  float offset_m = 0;   // To the left of the centre line.
};

/// Distances from the centre line, all positive.
struct SectionSide {
  float road_m = 0;
  float kerb_m = 0;  // To the kerb's outer edge, which is the road's where there is none.
  float barrier_m = 0;
};

struct CrossSection {
  std::uint32_t segment = 0;
  Position centre_m{};
  Vec2 forward{};
  float bank = 0;  // The rise for each metre to the left.
  SectionSide left;
  SectionSide right;
};

/// The segment between whose two cross-sections a place lies.
std::uint32_t find_segment(const Track& track, std::uint32_t near_segment, const Position& place);

TrackPoint locate(const Track& track, std::uint32_t near_segment, const Position& place);

/// The station may lie before the start or beyond the end, by up to 1,000 laps.
CrossSection section_at(const Track& track, float station_m);

/// A place on a cross-section, without the height of kerbs and bumps.
Position place_on(const CrossSection& section, float offset_m);

/// The distance from one station to another by the shorter way round; negative if it is behind.
inline float station_gap_m(const Track& track, float from_m, float to_m) {
  const float gap_m = to_m - from_m;
  if (abs(gap_m) <= track.length_m() / 2) {
    return gap_m;
  }
  return gap_m - flip_sign(track.length_m(), gap_m);
}

}  // namespace chicane
