#include "shared/physics/track/ribbon.hpp"

#include <algorithm>
#include <span>

#include "shared/physics/track/track_point.hpp"

namespace chicane {
namespace {

/// Enough for a car's length and a tick's travel along the inner barrier of the tightest corner.
constexpr int max_walk_segments = 256;

bool is_behind(const TrackSegment& segment, const Position& place) {
  return dot(plan(relative_to(segment, place)), segment.forward) < 0;
}

float wrap_station(const Track& track, float station_m) {
  const float laps = clamp_magnitude(station_m / track.length_m(), 1000);
  float wrapped_m = station_m - static_cast<float>(static_cast<int>(laps)) * track.length_m();
  if (wrapped_m < 0) {
    wrapped_m += track.length_m();
  }
  return wrapped_m >= 0 && wrapped_m < track.length_m() ? wrapped_m : 0;
}

}  // namespace

[[gnu::flatten]] std::uint32_t find_segment(const Track& track, std::uint32_t near_segment,
                                            const Position& place) {
  std::uint32_t index = near_segment;
  int walked = 0;
  while (is_behind(track.segment(index), place) && walked < max_walk_segments) {
    index = track.previous(index);
    ++walked;
  }
  while (!is_behind(track.segment(track.next(index)), place) && walked < max_walk_segments) {
    index = track.next(index);
    ++walked;
  }
  return walked < max_walk_segments ? index : near_segment;
}

[[gnu::flatten]] TrackPoint locate(const Track& track, std::uint32_t near_segment,
                                   const Position& place) {
  return track_point_in(track, find_segment(track, near_segment, place), place);
}

CrossSection section_at(const Track& track, float station_m) {
  const float wrapped_m = wrap_station(track, station_m);
  const std::span segments(&track.segment(0), track.segment_count());
  const auto beyond = std::ranges::upper_bound(segments, wrapped_m, {}, &TrackSegment::station_m);
  const auto index = static_cast<std::uint32_t>(beyond - segments.begin() - 1);
  const TrackSegment& segment = track.segment(index);
  const TrackSegment& next = track.segment(track.next(index));

  const float share = saturate((wrapped_m - segment.station_m) / segment.length_m);
  const Vec2 along_m = (next.centre_m - segment.centre_m) * share;
  const float left_m = lerp(segment.left_road_m, next.left_road_m, share);
  const float right_m = lerp(segment.right_road_m, next.right_road_m, share);
  return {.segment = index,
          .centre_m = displaced({segment.centre_m.x, segment.centre_m.y, segment.height_m},
                                {along_m.x, along_m.y, rise_m(segment, share)}),
          .forward = normalised(lerp(segment.forward, next.forward, share)),
          .bank = lerp(segment.bank, next.bank, share),
          .left = {left_m, left_m + lerp(segment.left_kerb_m, next.left_kerb_m, share),
                   lerp(segment.left_barrier_m, next.left_barrier_m, share)},
          .right = {right_m, right_m + lerp(segment.right_kerb_m, next.right_kerb_m, share),
                    lerp(segment.right_barrier_m, next.right_barrier_m, share)}};
}

Position place_on(const CrossSection& section, float offset_m) {
  const Vec2 aside_m = left_of(section.forward) * offset_m;
  return displaced(section.centre_m, {aside_m.x, aside_m.y, section.bank * offset_m});
}

}  // namespace chicane
