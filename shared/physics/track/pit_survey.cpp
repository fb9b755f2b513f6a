// Measures the ground beside a stretch of road.
#include "shared/physics/track/pit_site.hpp"
#include "shared/physics/track/ribbon.hpp"

namespace chicane {
namespace {

/// The site reaches this far past a lane's ends, for the speeds at which cars come and go.
constexpr float approach_m = 100;
/// Nothing further out than this from a node's own barrier is looked for.
constexpr float sight_m = 100;
/// A road this far above or below another passes it on a bridge.
constexpr float headroom_m = 4.5F;

/// A segment's piece of one of the barriers, seen from above.
struct Fence {
  std::uint32_t segment;
  Vec2 from_m;
  Vec2 to_m;
  float height_m;
};

/// Those that may come within `reach_m` of a place.
std::vector<Fence> fences_near(const Track& track, Vec2 place_m, float reach_m) {
  std::vector<Fence> fences;
  const auto add = [&](std::uint32_t index, float offset_m, float next_offset_m) {
    const TrackSegment& segment = track.segment(index);
    const Vec2 from_m = segment.centre_m + left_of(segment.forward) * offset_m;
    const Vec2 to_m = segment.next_centre_m + left_of(segment.next_forward) * next_offset_m;
    if (length(from_m - place_m) < reach_m + length(to_m - from_m)) {
      fences.push_back({index, from_m, to_m, segment.height_m});
    }
  };
  for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
    const TrackSegment& next = track.segment(track.next(index));
    add(index, track.segment(index).left_barrier_m, next.left_barrier_m);
    add(index, -track.segment(index).right_barrier_m, -next.right_barrier_m);
  }
  return fences;
}

/// How far a node's cross-section runs outwards before it meets a barrier that is not its own.
float room_m(const Track& track, const std::vector<Fence>& fences, const SiteNode& node,
             float side) {
  const TrackSegment& segment = track.segment(node.segment);
  const Vec2 outward = left_of(segment.forward) * side;
  float nearest_m = node.barrier_m + sight_m;
  for (const Fence& fence : fences) {
    const Vec2 from_m = fence.from_m - segment.centre_m;
    const Vec2 to_m = fence.to_m - segment.centre_m;
    const float from_ahead_m = dot(from_m, segment.forward);
    const float to_ahead_m = dot(to_m, segment.forward);
    if ((from_ahead_m > 0) == (to_ahead_m > 0) || fence.segment == node.segment ||
        fence.segment == track.previous(node.segment) ||
        abs(fence.height_m - segment.height_m) > headroom_m) {
      continue;
    }
    const float out_m =
        dot(lerp(from_m, to_m, from_ahead_m / (from_ahead_m - to_ahead_m)), outward);
    nearest_m = out_m > 0 ? min(nearest_m, out_m) : nearest_m;
  }
  return nearest_m;
}

SiteNode measure(const Track& track, std::uint32_t index, float station_m, float side) {
  const TrackSegment& segment = track.segment(index);
  return {.segment = index,
          .station_m = station_m,
          .length_m = segment.length_m,
          .spacing_m = max(segment.length_m, track.segment(track.previous(index)).length_m),
          .turn_rad = side * atan2(cross(segment.forward, segment.next_forward),
                                   dot(segment.forward, segment.next_forward)),
          .road_m = side > 0 ? segment.left_road_m : segment.right_road_m,
          .edge_m = side > 0 ? segment.left_road_m + segment.left_kerb_m
                             : segment.right_road_m + segment.right_kerb_m,
          .barrier_m = side > 0 ? segment.left_barrier_m : segment.right_barrier_m,
          .bank = side * segment.bank,
          .bank_change = side * segment.bank_change,
          .rise_m = track.segment(track.next(index)).height_m - segment.height_m,
          .road_grip = segment.road_grip};
}

}  // namespace

PitSite survey_pit_site(const Track& track, bool on_left, float from_m, float to_m) {
  const float side = on_left ? 1 : -1;
  const SurfaceSpec& asphalt = track.spec().surfaces[static_cast<std::size_t>(Surface::asphalt)];
  PitSite site{.asphalt_grip = static_cast<float>(asphalt.grip) * surface_step};

  float lap_start_m = 0;
  while (lap_start_m > from_m - approach_m) {
    lap_start_m -= track.length_m();
  }
  float widest_m = 0;
  for (std::uint32_t index = 0;; index = track.next(index)) {
    const float station_m = lap_start_m + track.segment(index).station_m;
    if (station_m > to_m + approach_m) {
      break;
    }
    if (station_m >= from_m - approach_m) {
      site.nodes.push_back(measure(track, index, station_m, side));
      widest_m = max(widest_m, site.nodes.back().barrier_m);
    }
    lap_start_m += track.next(index) == 0 ? track.length_m() : 0;
  }

  const Vec2 middle_m = plan(vector_cast<float>(section_at(track, (from_m + to_m) / 2).centre_m));
  const std::vector<Fence> fences =
      fences_near(track, middle_m, (to_m - from_m) / 2 + approach_m + widest_m + sight_m);
  for (SiteNode& node : site.nodes) {
    node.room_m = room_m(track, fences, node, side);
  }
  return site;
}

}  // namespace chicane
