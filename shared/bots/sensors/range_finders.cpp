// The rays that are still on the road form a fan, and a cross-section can cut off only its
// outermost. So one walk along the ribbon serves all rays, with two tests for each node.
#include "shared/bots/sensors/range_finders.hpp"

#include <algorithm>
#include <utility>

namespace chicane {
namespace {

/// A cross-section that lies closer to the car than this is passed over, since rounding could put
/// it on the wrong side of a ray that points straight at the edge.
constexpr float least_stride_m = 0.02F;

/// The walk leaps this many nodes where the fan is clear of both edges at both ends of the leap, by
/// more than an edge bulges in between. The tightest corner's bulges by a ninth of the leap.
constexpr std::uint32_t leap_nodes = 4;
constexpr float greatest_bulge = 1.0F / 8;

struct Ray {
  Vec2 direction;
  float* distance_m;
};

/// The ends of a cross-section, from the car. Left and right are those of the walk.
struct EdgePair {
  Vec2 left_m;
  Vec2 right_m;
};

enum class Walk { forwards, backwards };

template <Walk Way>
EdgePair edge_pair(Vec2 centre_m, Vec2 forward, float left_m, float right_m) {
  const Vec2 left = centre_m + left_of(forward) * left_m;
  const Vec2 right = centre_m - left_of(forward) * right_m;
  return Way == Walk::forwards ? EdgePair{left, right} : EdgePair{right, left};
}

/// Ends a ray on the stretch of edge between two points that lie on either side of it.
void end_ray(const Ray& ray, Vec2 from_m, Vec2 to_m) {
  const float before_m = cross(ray.direction, from_m);
  const float share = saturate(before_m / (before_m - cross(ray.direction, to_m)));
  *ray.distance_m = clamp(dot(ray.direction, lerp(from_m, to_m, share)), 0, sensor_range_m);
}

/// Whether all of a fan passes between the ends of a cross-section, with room to spare.
bool passes_between(std::span<const Ray> rays, const EdgePair& edges, float room_m) {
  return min(cross(rays.back().direction, edges.left_m),
             cross(edges.right_m, rays.front().direction)) > room_m;
}

/// Ends the rays that leave the road between two cross-sections, and returns the rest.
std::span<const Ray> trim_fan(std::span<const Ray> rays, const EdgePair& from, const EdgePair& to) {
  while (!rays.empty() && cross(rays.back().direction, to.left_m) < 0) {
    end_ray(rays.back(), from.left_m, to.left_m);
    rays = rays.first(rays.size() - 1);
  }
  while (!rays.empty() && cross(rays.front().direction, to.right_m) > 0) {
    end_ray(rays.front(), from.right_m, to.right_m);
    rays = rays.subspan(1);
  }
  return rays;
}

/// The rays all point the way of the walk, and are in order from its right to its left.
template <Walk Way>
void sweep(const Track& track, const Bearings& car, std::span<const Ray> rays) {
  const std::uint32_t count = track.segment_count();
  const auto onward = [&](std::uint32_t node, std::uint32_t nodes) {
    const std::uint32_t sum = node + (Way == Walk::forwards ? nodes : count - nodes);
    return sum < count ? sum : sum - count;
  };
  const auto edges_at = [&](const TrackSegment& section) {
    return edge_pair<Way>(section.centre_m - car.position_m, section.forward, section.left_road_m,
                          section.right_road_m);
  };
  // The node behind the walk's start.
  std::uint32_t node = Way == Walk::forwards ? car.place.segment : track.next(car.place.segment);
  if (const TrackSegment& first = track.segment(onward(node, 1));
      abs(dot(first.centre_m - car.position_m, first.forward)) < least_stride_m) {
    node = onward(node, 1);
  }
  EdgePair last = edge_pair<Way>({}, car.road_forward, car.left_edge_m, car.right_edge_m);
  for (std::uint32_t walked = 0; !rays.empty() && walked < count; walked += leap_nodes) {
    const TrackSegment& landing = track.segment(onward(node, leap_nodes));
    const EdgePair far = edges_at(landing);
    const float room_m = landing.length_m * (leap_nodes * greatest_bulge);
    if (!passes_between(rays, last, room_m) || !passes_between(rays, far, room_m)) {
      for (std::uint32_t nodes = 1; nodes <= leap_nodes; ++nodes) {
        const EdgePair edges = edges_at(track.segment(onward(node, nodes)));
        rays = trim_fan(rays, std::exchange(last, edges), edges);
      }
    }
    if (dot(far.left_m, far.left_m) >
        square(sensor_range_m + landing.left_road_m + landing.right_road_m)) {
      break;
    }
    last = far;
    node = onward(node, leap_nodes);
  }
  for (const Ray& ray : rays) {
    *ray.distance_m = sensor_range_m;
  }
}

}  // namespace

Result<RangeFinders> RangeFinders::aim(std::span<const float> angles_rad) {
  if (angles_rad.size() > max_range_finders) {
    return fail("there are {} range finders; expected at most {}", angles_rad.size(),
                max_range_finders);
  }
  RangeFinders aimed;
  for (const float angle_rad : angles_rad) {
    if (!(abs(angle_rad) <= pi)) {
      return fail("a range finder's angle is {} rad; expected -pi to pi", angle_rad);
    }
    const auto index = static_cast<std::uint32_t>(aimed.count_++);
    aimed.finders_[index] = {angle_rad, {cos(angle_rad), sin(angle_rad)}, index};
  }
  std::ranges::sort(std::span(aimed.finders_).first(aimed.count_), {}, &Finder::angle_rad);
  return aimed;
}

[[gnu::flatten]] void RangeFinders::measure(const Track& track, const Bearings& car,
                                            std::span<float> distances_m) const {
  if (!car.is_on_road()) {
    std::fill_n(distances_m.begin(), count_, 0.0F);
    return;
  }
  // Go round once from the direction of the right edge: first the rays that point up the road.
  const float right_rad = wrap_angle(-pi / 2 - car.heading_rad);
  const std::span finders = std::span(finders_).first(count_);
  const auto turn = std::ranges::lower_bound(finders, right_rad, {}, &Finder::angle_rad);
  std::array<Ray, max_range_finders> rays;
  std::size_t listed = 0;
  std::size_t forwards = 0;
  const auto list = [&](std::span<const Finder> part, float behind_rad) {
    for (const Finder& finder : part) {
      const Vec2 direction = car.nose * finder.direction.x + left_of(car.nose) * finder.direction.y;
      rays[listed++] = {direction, &distances_m[finder.index]};
      forwards += finder.angle_rad < behind_rad ? 1 : 0;
    }
  };
  list({turn, finders.end()}, right_rad + pi);
  list({finders.begin(), turn}, right_rad - pi);
  sweep<Walk::forwards>(track, car, std::span(rays).first(forwards));
  sweep<Walk::backwards>(track, car, std::span(rays).subspan(forwards, listed - forwards));
}

}  // namespace chicane
