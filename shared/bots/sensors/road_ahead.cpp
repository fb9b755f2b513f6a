#include "shared/bots/sensors/road_ahead.hpp"

#include <cstring>

#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/math/lanes.hpp"

namespace chicane {
namespace {

/// Nodes are evenly spaced nearly everywhere, so few bins have two of them.
constexpr float bins_per_segment = 1.5F;

static_assert(cars_per_vector == 1 && max_road_points % 4 == 0);

void store_four(Real values, float& first) {
  std::memcpy(&first, &values, sizeof values);
}

}  // namespace

RoadProfile::RoadProfile(const Track& track) : length_m_(track.length_m()) {
  const FloatEnvironment environment;
  bins_per_m_ = bins_per_segment * static_cast<float>(track.segment_count()) / length_m_;
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    const float to_m = track.next(i) == 0 ? length_m_ : track.segment(i + 1).station_m;
    stretches_.push_back(stretch_of(track.segment(i), to_m));
    bins_.resize(bin_of(to_m) + 1, {i, to_m});
  }
}

RoadProfile::Stretch RoadProfile::stretch_of(const TrackSegment& segment, float to_m) {
  const float per_length = 1 / segment.length_m;
  const Vec2 along = (segment.next_centre_m - segment.centre_m) * per_length;
  const Vec2 left = left_of(segment.forward);
  const Vec2 turn_per_m = left_of(segment.next_forward - segment.forward) * per_length;
  // The middle lies this far to the left of the centre line.
  const float offset_m = (segment.left_road_m - segment.right_road_m) / 2;
  const float drift = (segment.left_road_change_m - segment.right_road_change_m) / 2 * per_length;
  const float widening = (segment.left_road_change_m + segment.right_road_change_m) * per_length;

  const Vec2 constant = segment.centre_m + left * offset_m;
  const Vec2 linear = along + left * drift + turn_per_m * offset_m;
  const Vec2 quadratic = turn_per_m * drift;
  return {.constant = {constant.x, constant.y,
                       cross(segment.forward, segment.next_forward) * per_length,
                       segment.left_road_m + segment.right_road_m},
          .linear = {linear.x, linear.y, 0, widening},
          .quadratic = {quadratic.x, quadratic.y, 0, 0},
          .from_m = segment.station_m,
          .to_m = to_m};
}

const RoadProfile::Stretch& RoadProfile::stretch_at(float station_m) const {
  const Bin& bin = bins_[bin_of(station_m)];
  // This step is a toss-up, so it takes no branch.
  const Stretch* stretch = &stretches_[bin.stretch + (station_m >= bin.to_m ? 1 : 0)];
  while (station_m >= stretch->to_m) [[unlikely]] {
    ++stretch;
  }
  return *stretch;
}

CHICANE_FLATTEN RoadPoints RoadProfile::look_ahead(const Bearings& car,
                                                   std::span<const float> distances_m) const {
  // As a `Quad`, this would go through memory and stall.
  const Real origin = transpose(car.position_m.x, car.position_m.y, 0.0F, 0.0F).front();
  const auto sight = [&](std::size_t i) {
    if (i >= distances_m.size()) {
      return Real(0.0F);
    }
    float station_m = car.place.station_m + distances_m[i];
    while (station_m >= length_m_) [[unlikely]] {
      station_m -= length_m_;
    }
    const Stretch& stretch = stretch_at(station_m);
    const Real way_m = station_m - stretch.from_m;
    return (stretch.constant - origin) + (stretch.linear + stretch.quadratic * way_m) * way_m;
  };
  const Vector2<Real> nose{car.nose.x, car.nose.y};
  RoadPoints points;
#pragma GCC unroll 3
  for (std::size_t i = 0; i < max_road_points; i += 4) {
    const auto [x_m, y_m, curvature_per_m, width_m] =
        transpose(sight(i), sight(i + 1), sight(i + 2), sight(i + 3));
    store_four(dot(nose, {x_m, y_m}), points.x_m[i]);
    store_four(cross(nose, {x_m, y_m}), points.y_m[i]);
    store_four(curvature_per_m, points.curvature_per_m[i]);
    store_four(width_m, points.width_m[i]);
  }
  return points;
}

}  // namespace chicane
