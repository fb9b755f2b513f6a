#include "shared/bots/sensors/road_ahead.hpp"

namespace chicane {
namespace {

/// Nodes are evenly spaced nearly everywhere, so a jump from a known one lands on or beside the
/// right one. That is several times as fast as the search of `section_at`.
std::uint32_t segment_at(const Track& track, std::uint32_t known, float station_m) {
  const TrackSegment& from = track.segment(known);
  const std::uint32_t last = track.segment_count() - 1;
  const float guess = static_cast<float>(known) + (station_m - from.station_m) / from.length_m;
  auto index = static_cast<std::uint32_t>(clamp(guess, 0, static_cast<float>(last)));
  while (index > 0 && track.segment(index).station_m > station_m) {
    --index;
  }
  while (index < last && track.segment(index + 1).station_m <= station_m) {
    ++index;
  }
  return index;
}

RoadPoint road_point_at(const TrackSegment& segment, float station_m, const Bearings& car) {
  const float per_length = 1 / segment.length_m;
  const float share = (station_m - segment.station_m) * per_length;
  const float left_m = segment.left_road_m + segment.left_road_change_m * share;
  const float right_m = segment.right_road_m + segment.right_road_change_m * share;
  const Vec2 centre_m =
      (segment.centre_m - car.position_m) + (segment.next_centre_m - segment.centre_m) * share;
  const Vec2 left = left_of(lerp(segment.forward, segment.next_forward, share));
  return {.middle_m = car.seen(centre_m + left * ((left_m - right_m) / 2)),
          .curvature_per_m = cross(segment.forward, segment.next_forward) * per_length,
          .width_m = left_m + right_m};
}

}  // namespace

[[gnu::flatten]] void look_ahead(const Track& track, const Bearings& car,
                                 std::span<const float> distances_m, std::span<RoadPoint> points) {
  std::uint32_t segment = car.place.segment;
  for (std::size_t i = 0; i < distances_m.size(); ++i) {
    float station_m = car.place.station_m + distances_m[i];
    while (station_m >= track.length_m()) {
      station_m -= track.length_m();
    }
    const bool is_behind = station_m < track.segment(segment).station_m;
    segment = segment_at(track, is_behind ? 0 : segment, station_m);
    points[i] = road_point_at(track.segment(segment), station_m, car);
  }
}

}  // namespace chicane
