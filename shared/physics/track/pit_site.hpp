// The ground on one side of a stretch of road, and whether a pit lane may lie on it.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/physics/track/track.hpp"

namespace chicane {

/// A lane takes up at most this share of the lap.
inline constexpr float max_pit_share_of_lap = 0.45F;

/// A node and the segment after it. Distances are from the centre line, and positive.
struct SiteNode {
  std::uint32_t segment = 0;
  float station_m = 0;  // Rising along the site, so negative before the start line.
  float length_m = 0;
  float spacing_m = 0;  // To the further of the two next nodes.
  float turn_rad = 0;   // Positive towards this side.
  float road_m = 0;
  float edge_m = 0;  // Of the road and its kerb.
  float barrier_m = 0;
  float room_m = 0;  // To the barrier of another stretch of road.
  float bank = 0;    // The rise for each metre outwards.
  float bank_change = 0;
  float rise_m = 0;
  float road_grip = 0;
};

struct PitSite {
  std::vector<SiteNode> nodes;
  float asphalt_grip = 0;
};

/// For lanes between two stations. The track has no lane yet.
PitSite survey_pit_site(const Track& track, bool on_left, float from_m, float to_m);

/// Whether a spec's numbers are in range for a lap of this length.
Status check_pit_numbers(const Track& track, const PitLaneSpec& spec);

/// The length of the entry, and of the exit.
float pit_taper_m(const PitLaneSpec& spec);

/// The length of a lane that has a box for each seat.
float pit_lane_length_m(std::uint32_t seats, std::uint32_t limit_kph);

/// The spec's numbers are in range, and within the site. An error gives only the cause.
Result<PitLane> lay_out_pit_lane(const PitSite& site, const PitLaneSpec& spec);

/// How far out the barrier stands once the lane is there.
float barrier_beside(const PitLane& lane, const SiteNode& node);

/// From 0 to 1 as the share does, and level at both ends.
inline float smoothstep(float share) {
  const float within = saturate(share);
  return square(within) * (3 - 2 * within);
}

}  // namespace chicane
