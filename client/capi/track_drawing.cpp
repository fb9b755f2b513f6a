#include "client/capi/track_drawing.hpp"

#include <algorithm>
#include <vector>

#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

constexpr float barrier_width_m = 0.6F;
constexpr float line_width_m = 0.2F;
constexpr float start_line_length_m = 1;
constexpr float stripe_length_m = 4;

/// Those that may be in the picture, lowest first, so that a bridge covers the road beneath it.
std::vector<std::uint32_t> segments_near(const Track& track, Vec2 centre_m, float radius_m) {
  std::vector<std::uint32_t> near;
  for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
    const TrackSegment& from = track.segment(index);
    const TrackSegment& to = track.segment(track.next(index));
    const float barrier_m = std::max(
        {from.left_barrier_m, from.right_barrier_m, to.left_barrier_m, to.right_barrier_m});
    if (length(from.centre_m - centre_m) < radius_m + barrier_m + barrier_width_m + from.length_m) {
      near.push_back(index);
    }
  }
  std::ranges::sort(near, {}, [&](std::uint32_t index) {
    return std::pair(track.segment(index).height_m, index);
  });
  return near;
}

/// One half of a segment. `sign` is 1 for the left, and -1 for the right.
void draw_half(const Camera& camera, const Track& track, std::uint32_t index, float sign) {
  const TrackSegment& segment = track.segment(index);
  const TrackNode& node = track.spec().nodes[index];
  const TrackNode& next = track.spec().nodes[track.next(index)];
  const NodeSide& from = sign > 0 ? node.left : node.right;
  const NodeSide& to = sign > 0 ? next.left : next.right;
  // Each pair is a distance from the centre line, at the segment's start and at its end.
  const auto band = [&](Vec2 inner_m, Vec2 outer_m, Colour colour) {
    const Vec2 from_side = left_of(segment.forward) * sign;
    const Vec2 to_side = left_of(segment.next_forward) * sign;
    camera.fill(
        {segment.centre_m + from_side * inner_m.x, segment.centre_m + from_side * outer_m.x,
         segment.next_centre_m + to_side * outer_m.y, segment.next_centre_m + to_side * inner_m.y},
        colour);
  };
  const auto metres = [&](std::uint16_t NodeSide::* width) {
    return Vec2{static_cast<float>(from.*width), static_cast<float>(to.*width)} * width_step_m;
  };
  const Vec2 road_m = metres(&NodeSide::road);
  const Vec2 kerb_m = road_m + metres(&NodeSide::kerb);
  const float TrackSegment::* barrier =
      sign > 0 ? &TrackSegment::left_barrier_m : &TrackSegment::right_barrier_m;
  const Vec2 barrier_m{segment.*barrier, track.segment(track.next(index)).*barrier};
  const Vec2 line_m{line_width_m, line_width_m};
  const bool is_odd_stripe = static_cast<int>(segment.station_m / stripe_length_m) % 2 == 1;
  band({}, road_m - line_m, paint::of(node.surface));
  band(road_m - line_m, road_m, paint::white);
  band(road_m, kerb_m, is_odd_stripe ? paint::white : paint::of(Surface::kerb));
  band(kerb_m, barrier_m, paint::of(run_off_at(track, index, sign > 0)));
  band(barrier_m, barrier_m + Vec2{barrier_width_m, barrier_width_m}, paint::barrier);
  // Without these, a car on a straight would seem to stand still.
  if (is_odd_stripe) {
    band({}, line_m * 0.5F, paint::dash);
  }
}

}  // namespace

void draw_track(const Camera& camera, const Track& track) {
  const float radius_m = length(camera.centre_px) / camera.pixels_per_m;
  for (const std::uint32_t index : segments_near(track, camera.centre_m, radius_m)) {
    draw_half(camera, track, index, 1);
    draw_half(camera, track, index, -1);
  }
  const TrackSegment& line = track.segment(0);
  camera.box(line.centre_m, line.forward, {0, -line.right_road_m},
             {start_line_length_m, line.left_road_m}, paint::white);
}

void draw_pit_lane(const Camera& camera, const Track& track, std::uint32_t followed_seat) {
  constexpr float wall_step_m = 2;
  const PitLane& lane = *track.pit_lane();
  const auto patch = [&](Vec2 stations_m, Vec2 offsets_m, Colour colour) {
    const CrossSection from = section_at(track, stations_m.x);
    const CrossSection to = section_at(track, stations_m.y);
    camera.fill(
        {place_in_plan(place_on(from, offsets_m.x)), place_in_plan(place_on(from, offsets_m.y)),
         place_in_plan(place_on(to, offsets_m.y)), place_in_plan(place_on(to, offsets_m.x))},
        colour);
  };
  const auto around = [](float middle_m, float size_m) {
    return Vec2{middle_m - size_m / 2, middle_m + size_m / 2};
  };

  for (const float line_m : {lane.wall_from_m, lane.wall_to_m}) {
    patch(around(line_m, 2 * line_width_m), {lane.wall_m, lane.outer_m}, paint::white);
  }
  for (int step = 0; wall_step_m * static_cast<float>(step) < lane.wall_to_m - lane.wall_from_m;
       ++step) {
    const float from_m = lane.wall_from_m + wall_step_m * static_cast<float>(step);
    patch({from_m, min(from_m + wall_step_m, lane.wall_to_m)}, around(lane.wall_m, barrier_width_m),
          paint::barrier);
  }
  for (std::uint32_t box = 0; box < lane.box_count; ++box) {
    patch(around(lane.box_station_m(box), pit_box_length_m - 2 * line_width_m),
          around(lane.box_m, pit_box_width_m),
          box == followed_seat % lane.box_count ? paint::own_box : paint::dash);
  }
}

}  // namespace chicane
