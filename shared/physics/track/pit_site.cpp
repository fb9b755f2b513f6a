#include "shared/physics/track/pit_site.hpp"

#include <algorithm>
#include <span>

#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/track/point_mass.hpp"

namespace chicane {
namespace {

constexpr float verge_m = 1.5F;  // Between the wall and the road's widest point.
// The entry and the exit each take this share of the lane, within limits.
constexpr float taper_share = 1.0F / 6;
constexpr float shortest_taper_m = 20;
constexpr float longest_taper_m = 90;

/// Sideways and lengthwise. A car stands still on this in the rain.
constexpr float steepest_slope = 0.33F;
/// A car meets the wall as a straight line, which is true enough down to this radius.
constexpr float least_wall_radius_m = 20;
/// The share of a corner's radius that a barrier inside it may be moved to.
constexpr float usable_radius = 0.6F;
constexpr float least_loss_s = 0.5F;

/// Room to stop from the limit before the first box, and to reach it again after the last. So no
/// box is better than another.
float box_margin_m(float limit_mps) {
  constexpr float gentle_mps2 = 5.5F;
  return square(limit_mps) / (2 * gentle_mps2);
}

/// The nodes of every segment that reaches between two stations.
std::span<const SiteNode> nodes_over(const PitSite& site, float from_m, float to_m) {
  const auto first = std::ranges::upper_bound(site.nodes, from_m, {}, &SiteNode::station_m);
  const auto last = std::ranges::lower_bound(site.nodes, to_m, {}, &SiteNode::station_m);
  return {first == site.nodes.begin() ? first : first - 1,
          last == site.nodes.end() ? last : last + 1};
}

PitLane arrange(const PitSite& site, const PitLaneSpec& spec) {
  PitLane lane{.spec = spec,
               .side = spec.on_left ? 1.0F : -1.0F,
               .limit_mps = static_cast<float>(spec.limit_kph) * mps_per_kph,
               .entry_m = static_cast<float>(spec.entry_m),
               .exit_m = static_cast<float>(spec.exit_m)};
  const float taper_m = pit_taper_m(spec);
  lane.wall_from_m = lane.entry_m + taper_m;
  lane.wall_to_m = lane.exit_m - taper_m;

  float edge_m = 0;
  for (const SiteNode& node : nodes_over(site, lane.wall_from_m, lane.wall_to_m)) {
    edge_m = max(edge_m, node.edge_m);
  }
  // The wall's line goes on to the entry and the exit, and a car beyond it is in the pits.
  for (const SiteNode& node : nodes_over(site, lane.entry_m, lane.exit_m)) {
    edge_m = max(edge_m, node.road_m);
  }
  const float inner_m = edge_m + verge_m + pit_wall_thickness_m;
  lane.wall_m = lane.side * (inner_m - pit_wall_thickness_m / 2);
  lane.fast_lane_m = lane.side * (inner_m + pit_fast_lane_width_m / 2);
  lane.box_m = lane.side * (inner_m + pit_fast_lane_width_m + pit_box_width_m / 2);
  lane.outer_m = lane.side * (inner_m + pit_fast_lane_width_m + pit_box_width_m);

  const float wall_m = lane.wall_to_m - lane.wall_from_m;
  const float boxes_m = max(wall_m - 2 * box_margin_m(lane.limit_mps), 0);
  lane.box_count = static_cast<std::uint32_t>(boxes_m / pit_box_length_m);
  lane.first_box_m =
      lane.wall_from_m + (wall_m - pit_box_length_m * (static_cast<float>(lane.box_count) - 1)) / 2;
  return lane;
}

bool is_walled(const PitLane& lane, const SiteNode& node) {
  return node.station_m + node.length_m > lane.wall_from_m && node.station_m < lane.wall_to_m;
}

Status check_ground(const PitLane& lane, const SiteNode& node) {
  const float barrier_m = barrier_beside(lane, node);
  const float used_m = min(barrier_m, abs(lane.outer_m));
  const bool folds =
      barrier_m > node.barrier_m && node.turn_rad * barrier_m > usable_radius * node.length_m;
  const float wall_m = node.length_m - node.turn_rad * abs(lane.wall_m);
  if (folds || (is_walled(lane, node) && wall_m < least_wall_radius_m * abs(node.turn_rad))) {
    return fail("the bend at {:.0f} m is too tight for it", node.station_m);
  }
  if (node.room_m < (barrier_m > node.barrier_m ? barrier_m : used_m)) {
    return fail("another stretch of road is in its way at {:.0f} m", node.station_m);
  }
  const float rise_m = node.rise_m + node.bank_change * used_m;
  if (is_walled(lane, node) &&
      (abs(node.bank) > steepest_slope || abs(rise_m) > steepest_slope * wall_m)) {
    return fail("the ground at {:.0f} m slopes by more than {:.0f}%", node.station_m,
                100 * steepest_slope);
  }
  return {};
}

/// A lane that turns right round could run into itself.
bool turns_back(std::span<const SiteNode> nodes) {
  float heading_rad = 0;
  float least_rad = 0;
  float most_rad = 0;
  for (const SiteNode& node : nodes) {
    heading_rad += node.turn_rad;
    least_rad = min(least_rad, heading_rad);
    most_rad = max(most_rad, heading_rad);
  }
  return most_rad - least_rad > pi;
}

/// The least that a pass loses: along the inside of each of the lane's bends, against the road's
/// centre line at the lowest speed that the safety car may set for this limit.
float loss_s(const PitSite& site, const PitLane& lane) {
  constexpr float approach_m = 90;
  // A weak car on a wet road, and one that only the limits hold back.
  constexpr std::array<PointMass, 2> cars{
      {{.grip_mps2 = 5, .power_w_per_kg = 40}, {.grip_mps2 = 1000, .power_w_per_kg = 1e5F}}};

  std::vector<PathStep> road;
  std::vector<PathStep> pass;
  const float road_mps = lane.limit_mps / pit_share_of_road_speed;
  for (const SiteNode& node :
       nodes_over(site, lane.entry_m - approach_m, lane.exit_m + approach_m)) {
    PathStep step{node.length_m, node.turn_rad, node.road_grip, road_mps};
    road.push_back(step);
    const float middle_m = node.station_m + node.length_m / 2;
    if (middle_m > lane.entry_m && middle_m < lane.exit_m) {
      const bool is_limited = middle_m > lane.wall_from_m && middle_m < lane.wall_to_m;
      const float nearest_m = is_limited ? abs(lane.wall_m) : 0;
      const float out_m = node.turn_rad > 0 ? barrier_beside(lane, node) : nearest_m;
      step.length_m = max(node.length_m - node.turn_rad * out_m, width_step_m);
      step.grip = max(node.road_grip, site.asphalt_grip);
      step.limit_mps = is_limited ? lane.limit_mps : road_mps;
    }
    pass.push_back(step);
  }
  const auto lost_s = [&](const PointMass& car) {
    return least_time_s(pass, car) - least_time_s(road, car);
  };
  return min(lost_s(cars[0]), lost_s(cars[1]));
}

}  // namespace

Status check_pit_numbers(const Track& track, const PitLaneSpec& spec) {
  if (spec.limit_kph < min_pit_limit_kph || spec.limit_kph > max_pit_limit_kph) {
    return fail("the pit lane's limit is {} km/h; expected {} to {}", spec.limit_kph,
                min_pit_limit_kph, max_pit_limit_kph);
  }
  const auto lap_m = static_cast<std::int32_t>(track.length_m());
  const std::int32_t longest_m =
      std::min(static_cast<std::int32_t>(max_pit_share_of_lap * track.length_m()), max_pit_lane_m);
  if (longest_m < min_pit_lane_m) {
    return fail(
        "a lap of {} m is too short for a pit lane; expected at least {:.0f} m, or a race without "
        "one",
        lap_m, min_pit_lane_m / max_pit_share_of_lap);
  }
  for (const std::int32_t station_m : {spec.entry_m, spec.exit_m}) {
    if (station_m < -lap_m || station_m > lap_m) {
      return fail("an end of the pit lane is at {} m; expected {} to {}, within a lap of the line",
                  station_m, -lap_m, lap_m);
    }
  }
  const std::int32_t length_m = spec.exit_m - spec.entry_m;
  if (length_m < min_pit_lane_m || length_m > longest_m) {
    return fail(
        "the pit lane runs from {} m to {} m; expected its exit {} to {} m after its entry, and "
        "negative numbers before the start line",
        spec.entry_m, spec.exit_m, min_pit_lane_m, longest_m);
  }
  return {};
}

float pit_taper_m(const PitLaneSpec& spec) {
  return clamp(taper_share * static_cast<float>(spec.exit_m - spec.entry_m), shortest_taper_m,
               longest_taper_m);
}

float pit_lane_length_m(std::uint32_t seats, std::uint32_t limit_kph) {
  const float wall_m = pit_box_length_m * static_cast<float>(seats) +
                       2 * box_margin_m(static_cast<float>(limit_kph) * mps_per_kph);
  return min(wall_m / (1 - 2 * taper_share), wall_m + 2 * longest_taper_m);
}

Result<PitLane> lay_out_pit_lane(const PitSite& site, const PitLaneSpec& spec) {
  const PitLane lane = arrange(site, spec);
  if (lane.box_count == 0) {
    return fail("it is too short for a car to stop in it from {} km/h", spec.limit_kph);
  }
  const std::span<const SiteNode> nodes = nodes_over(site, lane.entry_m, lane.exit_m);
  for (const SiteNode& node : nodes) {
    CHICANE_TRY(check_ground(lane, node));
  }
  if (turns_back(nodes)) {
    return fail("it turns by more than half a circle");
  }
  if (loss_s(site, lane) < least_loss_s) {
    return fail("at {} km/h it could be as quick as the road, as a short cut or for its grip",
                spec.limit_kph);
  }
  return lane;
}

float barrier_beside(const PitLane& lane, const SiteNode& node) {
  // The lane has its whole width well before the wall begins.
  constexpr float widening_share = 0.75F;
  const float inside_m =
      min(node.station_m - lane.entry_m, lane.exit_m - node.station_m) + node.spacing_m;
  const float open = smoothstep(inside_m / (widening_share * (lane.wall_from_m - lane.entry_m)));
  return node.barrier_m + open * max(abs(lane.outer_m) - node.barrier_m, 0);
}

}  // namespace chicane
