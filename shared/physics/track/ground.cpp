#include "shared/physics/track/ground.hpp"

#include "shared/physics/track/ribbon.hpp"

namespace chicane {

Ground<float> ground_at(const Track& track, std::uint32_t near_segment, const Position& place) {
  const TrackSegment& segment = track.segment(find_segment(track, near_segment, place));
  return ground_in(track, segment, relative_to(segment, place));
}

}  // namespace chicane
