#include "shared/formats/content/tracks/roadside.hpp"

#include "shared/formats/content/tracks/centre_line.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/nearby_roads.hpp"

namespace chicane {
namespace {

constexpr double usual_kerb_m = 1;
constexpr double usual_run_off_m = 10;
constexpr double gravel_trap_m = 18;

/// Sideways for each metre along: a car that touches a barrier glances off it.
constexpr double barrier_taper = 0.15;
constexpr double kerb_taper = 0.25;

/// The share of a corner's radius that may lie inside it. The rest keeps the cross-sections apart.
constexpr double usable_radius = 0.85;
static_assert(1 - usable_radius > min_barrier_advance);

constexpr double far_m = max_road_width_m + max_run_off_m;

/// Lies beside the corners tighter than a radius, and for a way before and after them.
struct Zone {
  double radius_m;
  double before_m;
  double after_m;
};

constexpr Zone apex_kerb{180, 8, 8};
constexpr Zone exit_kerb{110, 4, 35};
constexpr Zone gravel_trap{110, 25, 60};

using Samples = std::vector<double>;

/// The centre line's shape, with turns towards the side in hand counted as positive.
struct Course {
  Samples gaps_m;
  std::vector<Plan> forwards;
  Samples inward_per_m;
  double sign = 1;
};

Course follow(const std::vector<RoadNode>& road, Side side) {
  constexpr int wiggle_passes = 8;
  const std::size_t count = road.size();
  Course course{.sign = side == Side::left ? 1.0 : -1.0};
  for (std::size_t i = 0; i < count; ++i) {
    const Plan behind = road[before(i, count)].place;
    const Plan ahead = road[after(i, count)].place;
    course.gaps_m.push_back(length(ahead - road[i].place));
    course.forwards.push_back(normalised(ahead - behind));
    course.inward_per_m.push_back(course.sign * curvature_per_m(behind, road[i].place, ahead));
  }
  course.inward_per_m = blurred(course.inward_per_m, wiggle_passes);
  return course;
}

/// `facing` is 1 for the inside of the corners, and -1 for the outside.
std::vector<bool> find_zone(const Course& course, const Zone& zone, double facing) {
  Samples remoteness;
  for (const double inward_per_m : course.inward_per_m) {
    remoteness.push_back(facing * inward_per_m * zone.radius_m > 1 ? 0 : 1);
  }
  std::vector<bool> inside;
  for (const double remote :
       slope_limited(remoteness, course.gaps_m, 1 / zone.after_m, 1 / zone.before_m)) {
    inside.push_back(remote < 1);
  }
  return inside;
}

/// How far from the centre line anything may lie before the cross-sections would meet.
Samples fold_limits_m(const Course& course) {
  const std::size_t count = course.gaps_m.size();
  Samples limits_m(count, far_m);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t next = after(i, count);
    const double turn = course.sign * cross(course.forwards[i], course.forwards[next]);
    if (turn > 0) {
      const double limit_m = usable_radius * course.gaps_m[i] / turn;
      limits_m[i] = min(limits_m[i], limit_m);
      limits_m[next] = min(limits_m[next], limit_m);
    }
  }
  return limits_m;
}

/// What the file asks for or the corners suggest, before there is any question of room.
struct Wishes {
  Samples kerb_m;
  Samples run_off_m;
  std::vector<Surface> run_off;
};

Wishes gather_wishes(const std::vector<RoadNode>& road, Side side, const Course& course) {
  const std::vector<bool> at_apex = find_zone(course, apex_kerb, 1);
  const std::vector<bool> at_exit = find_zone(course, exit_kerb, -1);
  const std::vector<bool> at_trap = find_zone(course, gravel_trap, -1);
  Wishes wishes;
  for (std::size_t i = 0; i < road.size(); ++i) {
    const Roadside& asked = side == Side::left ? road[i].stretch->left : road[i].stretch->right;
    wishes.kerb_m.push_back(asked.kerb_m.value_or(at_apex[i] || at_exit[i] ? usual_kerb_m : 0));
    wishes.run_off_m.push_back(
        asked.barrier_m.value_or(at_trap[i] ? gravel_trap_m : usual_run_off_m));
    wishes.run_off.push_back(asked.run_off.value_or(at_trap[i] ? Surface::gravel : Surface::grass));
  }
  return wishes;
}

/// The run-off stops halfway to another stretch of road, but always has room for a kerb.
Samples fit_run_off_m(const std::vector<RoadNode>& road, Side side, const Course& course,
                      Samples wished_m) {
  constexpr int rounding_passes = 6;
  const NearbyRoads neighbours(road);
  for (std::size_t i = 0; i < road.size(); ++i) {
    const Plan outward = left_of(course.forwards[i]) * course.sign;
    const double room_m = neighbours.room_m(i, outward, road[i].width_m(side));
    wished_m[i] = min(wished_m[i], max(room_m, usual_kerb_m));
  }
  return blurred(slope_limited(wished_m, course.gaps_m, barrier_taper, barrier_taper),
                 rounding_passes);
}

std::uint16_t in_width_steps(double width_m) {
  return static_cast<std::uint16_t>(nearest_whole(width_m / width_step_m));
}

}  // namespace

LaidSide lay_side(const std::vector<RoadNode>& road, Side side) {
  constexpr double least_verge_m = 0.25;
  constexpr double unnoticed_m = 0.05;
  const Course course = follow(road, side);
  const Wishes wishes = gather_wishes(road, side, course);
  const Samples kerbs_m = slope_limited(wishes.kerb_m, course.gaps_m, kerb_taper, kerb_taper);
  const Samples run_offs_m = fit_run_off_m(road, side, course, wishes.run_off_m);
  const Samples limits_m =
      slope_limited(fold_limits_m(course), course.gaps_m, barrier_taper, barrier_taper);

  LaidSide laid;
  for (std::size_t i = 0; i < road.size(); ++i) {
    const double road_m = min(road[i].width_m(side), limits_m[i] - least_verge_m);
    if (road_m < road[i].width_m(side) - unnoticed_m) {
      laid.narrowed_at_m.push_back(road[i].station_m);
    }
    const double barrier_m =
        max(min(road_m + max(run_offs_m[i], kerbs_m[i]), limits_m[i]), min_barrier_gap_m / 2);
    const std::uint16_t edge = in_width_steps(max(road_m, min_road_side_m));
    const std::uint16_t barrier = in_width_steps(barrier_m);
    const auto room = static_cast<std::uint16_t>(barrier - edge);
    laid.nodes.push_back({.road = edge,
                          .kerb = std::min(in_width_steps(kerbs_m[i]), room),
                          .barrier = barrier,
                          .run_off = wishes.run_off[i]});
  }
  return laid;
}

}  // namespace chicane
