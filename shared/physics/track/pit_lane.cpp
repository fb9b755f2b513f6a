#include "shared/physics/track/pit_lane.hpp"

#include <utility>

#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/pit_site.hpp"

namespace chicane {
namespace {

bool is_paved(const Track& track, std::uint32_t index) {
  const PitLane& lane = *track.pit_lane();
  const TrackSegment& segment = track.segment(index);
  const float from_m = pit_station_m(track, segment.station_m);
  return from_m < lane.exit_m && from_m + segment.length_m > lane.entry_m;
}

/// What is left of a kerb: none where cars cross it, in the entry and the exit.
float kerb_share(const PitLane& lane, const SiteNode& node) {
  constexpr float fade_m = 8;
  const auto away_m = [&](float from_m, float to_m) {
    return max(from_m - node.station_m, node.station_m - to_m) - node.spacing_m;
  };
  return saturate(min(away_m(lane.entry_m, lane.wall_from_m), away_m(lane.wall_to_m, lane.exit_m)) /
                  fade_m);
}

}  // namespace

class PitLaneBuilder {
 public:
  /// The barriers only move out, so each segment's clearances still hold.
  static Track lay(Track track, const PitSite& site, const PitLane& lane) {
    track.pit_lane_ = lane;
    const bool on_left = lane.spec.on_left;
    const SurfaceSpec& asphalt = track.spec().surfaces[static_cast<std::size_t>(Surface::asphalt)];
    for (const SiteNode& node : site.nodes) {
      TrackSegment& segment = track.segments_[node.segment];
      // On a short lap, the site has some nodes twice.
      if (abs(node.station_m - pit_station_m(track, segment.station_m)) > track.length_m() / 2) {
        continue;
      }
      (on_left ? segment.left_barrier_m : segment.right_barrier_m) = barrier_beside(lane, node);
      (on_left ? segment.left_kerb_m : segment.right_kerb_m) *= kerb_share(lane, node);
      if (is_paved(track, node.segment)) {
        (on_left ? segment.left_grip : segment.right_grip) =
            static_cast<float>(asphalt.grip) * surface_step;
        (on_left ? segment.left_drag : segment.right_drag) =
            static_cast<float>(asphalt.drag) * surface_step;
      }
    }
    for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
      TrackSegment& segment = track.segments_[index];
      const TrackSegment& next = track.segment(track.next(index));
      segment.left_kerb_change_m = next.left_kerb_m - segment.left_kerb_m;
      segment.right_kerb_change_m = next.right_kerb_m - segment.right_kerb_m;
    }
    return track;
  }
};

Result<Track> with_pit_lane(const Track& track, const PitLaneSpec& spec) {
  const FloatEnvironment environment;
  CHICANE_TRY(check_pit_numbers(track, spec));
  Track plain = without_pit_lane(track);
  const PitSite site = survey_pit_site(plain, spec.on_left, static_cast<float>(spec.entry_m),
                                       static_cast<float>(spec.exit_m));
  const Result<PitLane> lane = lay_out_pit_lane(site, spec);
  if (!lane) {
    return fail("a pit lane on the {} from {} m to {} m does not fit: {}",
                spec.on_left ? "left" : "right", spec.entry_m, spec.exit_m, lane.error().message);
  }
  return PitLaneBuilder::lay(std::move(plain), site, *lane);
}

Track without_pit_lane(const Track& track) {
  if (!track.pit_lane()) {
    return track;
  }
  return *Track::build(track.spec());
}

std::string describe(const PitLane& lane) {
  const auto& [on_left, entry_m, exit_m, limit_kph] = lane.spec;
  return fmt::format("on the {}, from {} m to {} m; {} km/h; {} {}", on_left ? "left" : "right",
                     entry_m, exit_m, limit_kph, lane.box_count,
                     lane.box_count == 1 ? "box" : "boxes");
}

Surface run_off_at(const Track& track, std::uint32_t segment, bool on_left) {
  if (track.pit_lane() && track.pit_lane()->spec.on_left == on_left && is_paved(track, segment)) {
    return Surface::asphalt;
  }
  const TrackNode& node = track.spec().nodes[segment];
  return on_left ? node.left.run_off : node.right.run_off;
}

float pit_path_offset_m(const Track& track, float station_m) {
  constexpr float inside_edge_m = 1.5F;
  // The rest of the entry is straight, so that a car is clear of the wall's end.
  constexpr float swerve_share = 0.9F;

  const PitLane& lane = *track.pit_lane();
  const CrossSection section = section_at(track, station_m);
  const float road_m = (lane.spec.on_left ? section.left : section.right).road_m;
  const float at_m = pit_station_m(track, station_m);
  const float inside_m = min(at_m - lane.entry_m, lane.exit_m - at_m);
  return lerp(lane.side * (road_m - inside_edge_m), lane.fast_lane_m,
              smoothstep(inside_m / (swerve_share * (lane.wall_from_m - lane.entry_m))));
}

}  // namespace chicane
