#include "shared/race/touch.hpp"

#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

/// The step leaves bodies just apart, and a third car or a barrier may then have moved one.
constexpr float touching_within_m = 0.25F;
/// Cars further apart along the track are on two roads that cross.
constexpr float same_road_within_m = 30;

/// A car's box, seen from above.
struct PlanBox {
  PlanBox(const World& world, const CarState& car)
      : axes(axes_of(car.body.orientation)), hull(world.hull_of(car)) {}

  /// From the centre of mass to the box's furthest corner in a direction.
  float reach_m(Vec2 direction) const {
    const Vec3 local = to_local(axes, Vec3{direction.x, direction.y, 0});
    return max(local.x * hull.low_m.x, local.x * hull.high_m.x) +
           max(local.y * hull.low_m.y, local.y * hull.high_m.y) +
           max(local.z * hull.low_m.z, local.z * hull.high_m.z);
  }

  Vec2 forward() const {
    const bool on_end = abs(axes.forward.z) > 0.9F;
    return normalised(plan(on_end ? axes.up : axes.forward));
  }

  Axes<float> axes;
  Hull hull;
};

/// Along the track and to its left, if the pit wall is nearer to a place than the barriers are.
std::optional<Vec2> towards_pit_wall(const Track& track, const TrackPoint& place) {
  const std::optional<PitLane>& lane = track.pit_lane();
  if (!lane) {
    return std::nullopt;
  }
  const float station_m = pit_station_m(track, place.station_m);
  const Vec2 to_wall_m{clamp(station_m, lane->wall_from_m, lane->wall_to_m) - station_m,
                       lane->wall_m - place.offset_m};
  const TrackSegment& segment = track.segment(place.segment);
  const float to_barrier_m =
      min(segment.left_barrier_m - place.offset_m, segment.right_barrier_m + place.offset_m);
  return length(to_wall_m) < to_barrier_m ? std::optional(normalised(to_wall_m)) : std::nullopt;
}

}  // namespace

// The boxes touch across the axis along which they overlap least.
std::optional<float> closing_on_car_mps(const World& world, const CarState& first,
                                        const CarState& second, Vec2 first_mps, Vec2 second_mps) {
  if (abs(station_gap_m(world.track(), first.place.station_m, second.place.station_m)) >
      same_road_within_m) {
    return std::nullopt;
  }
  const PlanBox a(world, first);
  const PlanBox b(world, second);
  const Vec2 between_m = plan(displacement(first.body.position_m, second.body.position_m));
  float widest_m = -1e9F;
  Vec2 normal{};
  for (const Vec2 side : {a.forward(), left_of(a.forward()), b.forward(), left_of(b.forward())}) {
    const Vec2 axis = side * flip_sign(1, dot(between_m, side));
    const float gap_m = dot(between_m, axis) - a.reach_m(axis) - b.reach_m(axis * -1.0F);
    if (gap_m > widest_m) {
      widest_m = gap_m;
      normal = axis;
    }
  }
  if (widest_m > touching_within_m) {
    return std::nullopt;
  }
  return max(dot(first_mps - second_mps, normal), 0);
}

float closing_on_barrier_mps(const Track& track, const CarState& car, Vec2 velocity_mps) {
  const Vec2 forward = track.segment(car.place.segment).forward;
  const Vec2 towards =
      towards_pit_wall(track, car.place).value_or(Vec2{0, flip_sign(1, car.place.offset_m)});
  return max(dot(velocity_mps, forward * towards.x + left_of(forward) * towards.y), 0);
}

}  // namespace chicane
