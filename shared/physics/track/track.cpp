#include "shared/physics/track/track.hpp"

#include <utility>

#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

/// How far along the track a car's body may reach from its centre, with room to spare.
constexpr float body_reach_m = 8;

float in_steps(std::int32_t count, float step) {
  return static_cast<float>(count) * step;
}

Vec3 centre_of(const TrackNode& node) {
  return {in_steps(node.x, plan_step_m), in_steps(node.y, plan_step_m),
          in_steps(node.z, height_step_m)};
}

bool is_surface(Surface surface) {
  return static_cast<std::size_t>(surface) < surface_count;
}

Status check_side(const NodeSide& side) {
  if (in_steps(side.road, width_step_m) < min_road_side_m) {
    return fail("the road reaches {:.2f} m from the centre line; expected at least {} m",
                in_steps(side.road, width_step_m), min_road_side_m);
  }
  if (side.barrier < side.road + side.kerb) {
    return fail("a barrier stands on the road or its kerb");
  }
  return {};
}

Status check_node(const TrackNode& node, const TrackNode& next) {
  const Vec3 centre = centre_of(node);
  if (max(abs(centre.x), abs(centre.y)) > max_track_extent_m ||
      abs(centre.z) > max_track_height_m) {
    return fail(
        "the road lies too far from the track's middle; expected at most {} m, and {} m up "
        "or down",
        max_track_extent_m, max_track_height_m);
  }
  const Vec3 chord = centre_of(next) - centre;
  const float run_m = length(plan(chord));
  if (run_m < min_node_spacing_m || run_m > max_node_spacing_m) {
    return fail("two nodes are {:.2f} m apart; expected {} to {} m", run_m, min_node_spacing_m,
                max_node_spacing_m);
  }
  if (abs(chord.z) > max_track_slope * run_m ||
      abs(in_steps(node.bank, bank_step)) > max_track_slope) {
    return fail("the road slopes or is banked by more than 45 degrees");
  }
  if (!is_surface(node.surface) || !is_surface(node.left.run_off) ||
      !is_surface(node.right.run_off)) {
    return fail("a surface is of an unknown kind");
  }
  const float gap_m = in_steps(node.left.barrier + node.right.barrier, width_step_m);
  if (gap_m < min_barrier_gap_m) {
    return fail("the barriers are {:.2f} m apart; expected at least {} m", gap_m,
                min_barrier_gap_m);
  }
  const Status left = check_side(node.left);
  return left ? check_side(node.right) : left;
}

Status check_bend(const TrackSegment& segment, const TrackSegment& next) {
  const Vec2 chord = next.centre_m - segment.centre_m;
  const float least_cosine = cos(max_node_turn_rad);
  if (dot(segment.forward, next.forward) < least_cosine ||
      dot(segment.forward, normalised(chord)) < least_cosine) {
    return fail("the road turns by more than {} rad between two nodes", max_node_turn_rad);
  }
  const auto advance_m = [&](float offset_m, float next_offset_m) {
    const Vec2 edge =
        chord + left_of(next.forward) * next_offset_m - left_of(segment.forward) * offset_m;
    return min(dot(edge, segment.forward), dot(edge, next.forward));
  };
  if (min(advance_m(segment.left_barrier_m, next.left_barrier_m),
          advance_m(-segment.right_barrier_m, -next.right_barrier_m)) <
      min_barrier_advance * length(chord)) {
    return fail("a corner is too tight for the distance to its inner barrier");
  }
  return {};
}

Status check_surfaces(const TrackSpec& spec) {
  for (std::size_t i = 0; i < surface_count; ++i) {
    if (in_steps(spec.surfaces[i].grip, surface_step) > max_surface_grip ||
        in_steps(spec.surfaces[i].drag, surface_step) > max_surface_drag) {
      return fail("the surface {} is out of range; expected a grip up to {} and a drag up to {}",
                  surface_names[i], max_surface_grip, max_surface_drag);
    }
  }
  return {};
}

/// The slope at `here` of the parabola through three points of the centre line.
float slope_at(const Vec3& before, const Vec3& here, const Vec3& after) {
  const float behind_m = length(plan(here - before));
  const float ahead_m = length(plan(after - here));
  return lerp((here.z - before.z) / behind_m, (after.z - here.z) / ahead_m,
              behind_m / (behind_m + ahead_m));
}

void shape_centre_line(TrackSegment& segment, const std::array<Vec3, 4>& centres) {
  const auto& [before, here, next, after] = centres;
  segment.centre_m = plan(here);
  segment.forward = normalised(plan(next - before));
  segment.next_centre_m = plan(next);
  segment.next_forward = normalised(plan(after - here));
  segment.length_m = length(next - here);

  // A Hermite cubic, so that the slope has no seam for a damper to feel.
  const float run_m = length(plan(next - here));
  const float rise_m = next.z - here.z;
  const float entry_m = slope_at(before, here, next) * run_m;
  const float exit_m = slope_at(here, next, after) * run_m;
  segment.height_m = here.z;
  segment.rise1_m = entry_m;
  segment.rise2_m = 3 * rise_m - 2 * entry_m - exit_m;
  segment.rise3_m = entry_m + exit_m - 2 * rise_m;
}

void shape_cross_section(TrackSegment& segment, const TrackNode& node, const TrackNode& next) {
  segment.bank = in_steps(node.bank, bank_step);
  segment.bank_change = in_steps(next.bank - node.bank, bank_step);
  segment.roughness_m = in_steps(node.roughness, roughness_step_m);
  segment.roughness_change_m = in_steps(next.roughness - node.roughness, roughness_step_m);
  segment.left_road_m = in_steps(node.left.road, width_step_m);
  segment.left_road_change_m = in_steps(next.left.road - node.left.road, width_step_m);
  segment.right_road_m = in_steps(node.right.road, width_step_m);
  segment.right_road_change_m = in_steps(next.right.road - node.right.road, width_step_m);
  segment.left_kerb_m = in_steps(node.left.kerb, width_step_m);
  segment.left_kerb_change_m = in_steps(next.left.kerb - node.left.kerb, width_step_m);
  segment.right_kerb_m = in_steps(node.right.kerb, width_step_m);
  segment.right_kerb_change_m = in_steps(next.right.kerb - node.right.kerb, width_step_m);
  segment.left_barrier_m = in_steps(node.left.barrier, width_step_m);
  segment.right_barrier_m = in_steps(node.right.barrier, width_step_m);
}

float grip_of(const TrackSpec& spec, Surface surface) {
  return in_steps(spec.surfaces[static_cast<std::size_t>(surface)].grip, surface_step);
}

float drag_of(const TrackSpec& spec, Surface surface) {
  return in_steps(spec.surfaces[static_cast<std::size_t>(surface)].drag, surface_step);
}

TrackSegment make_segment(const TrackSpec& spec, std::size_t index) {
  const std::size_t count = spec.nodes.size();
  const auto node = [&](std::size_t ahead) -> const TrackNode& {
    return spec.nodes[(index + ahead) % count];
  };
  TrackSegment segment{};
  shape_centre_line(segment, {centre_of(node(count - 1)), centre_of(node(0)), centre_of(node(1)),
                              centre_of(node(2))});
  shape_cross_section(segment, node(0), node(1));
  segment.road_grip = grip_of(spec, node(0).surface);
  segment.left_grip = grip_of(spec, node(0).left.run_off);
  segment.right_grip = grip_of(spec, node(0).right.run_off);
  segment.road_drag = drag_of(spec, node(0).surface);
  segment.left_drag = drag_of(spec, node(0).left.run_off);
  segment.right_drag = drag_of(spec, node(0).right.run_off);
  return segment;
}

void measure_clearance(std::vector<TrackSegment>& segments, std::size_t index) {
  const std::size_t count = segments.size();
  TrackSegment& segment = segments[index];
  segment.left_clear_m = segment.left_barrier_m;
  segment.right_clear_m = segment.right_barrier_m;
  for (const std::size_t stride : {std::size_t{1}, count - 1}) {
    float covered_m = -segment.length_m;
    for (std::size_t at = index; covered_m < body_reach_m;) {
      covered_m += segments[at].length_m;
      at = (at + stride) % count;
      segment.left_clear_m = min(segment.left_clear_m, segments[at].left_barrier_m);
      segment.right_clear_m = min(segment.right_clear_m, segments[at].right_barrier_m);
    }
  }
}

Error near_station(double station_m, const Error& error) {
  return within(fmt::format("{:.0f} m from the start", station_m), error);
}

}  // namespace

Result<Track> Track::build(TrackSpec spec) {
  const FloatEnvironment environment;
  const std::size_t count = spec.nodes.size();
  if (count < min_track_nodes || count > max_track_nodes) {
    return fail("the track has {} nodes; expected {} to {}", count, min_track_nodes,
                max_track_nodes);
  }
  CHICANE_TRY(check_surfaces(spec));

  std::vector<float> stations_m;
  double length_m = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const TrackNode& next = spec.nodes[(i + 1) % count];
    if (const Status node = check_node(spec.nodes[i], next); !node) {
      return near_station(length_m, node.error());
    }
    stations_m.push_back(static_cast<float>(length_m));
    length_m += length(centre_of(next) - centre_of(spec.nodes[i]));
  }

  Track track;
  track.segments_.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    track.segments_.push_back(make_segment(spec, i));
    track.segments_.back().station_m = stations_m[i];
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (const Status bend = check_bend(track.segments_[i], track.segments_[(i + 1) % count]);
        !bend) {
      return near_station(stations_m[i], bend.error());
    }
    measure_clearance(track.segments_, i);
  }
  track.segment_count_ = static_cast<std::uint32_t>(count);
  track.length_m_ = static_cast<float>(length_m);
  track.kerb_grip_ = grip_of(spec, Surface::kerb);
  track.kerb_drag_ = drag_of(spec, Surface::kerb);
  track.spec_ = std::move(spec);
  return track;
}

}  // namespace chicane
