// Finds the ground under every wheel in a vector.
#pragma once

#include <bit>

#include "shared/physics/track/ground.hpp"
#include "shared/physics/vehicle/lanes/suspension.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// Each wheel's segment, one to a lane. The compiler drops the rows that a caller does not use.
inline Segment<Real> gather_segments(const Track& track, const Pack<const DrivenCar>& cars) {
  constexpr std::size_t rows = sizeof(Segment<float>) / sizeof(Quad);
  std::array<std::array<Real, 4>, rows> columns;
#pragma GCC unroll 2
  for (std::size_t first = 0; first < rows; first += 4) {
    const auto of_wheel = [&](std::size_t wheel) {
      const auto segment_of = [&](const DrivenCar& car) {
        return &track.segment(car.state->wheel_segments[wheel]);
      };
      return gather_rows(parts_of(cars, segment_of), first);
    };
    const std::array wheels{of_wheel(0), of_wheel(1), of_wheel(2), of_wheel(3)};
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; ++row) {
      columns[first + row] =
          transpose(wheels[0][row], wheels[1][row], wheels[2][row], wheels[3][row]);
    }
  }
  return __builtin_bit_cast(Segment<Real>, columns);
}

/// A place in the world as the nearest floats, and the small rest. The first part subtracts from a
/// node's coordinates exactly.
struct SplitPosition {
  Vector3<Real> coarse_m;
  Vector3<Real> fine_m;

  SplitPosition(const Pack<const DrivenCar>& cars, const Vector3<Real>& offset_m) {
    const auto split = [&](double Position::* axis, Real& coarse, Real& fine) {
      const auto nearest = [=](const DrivenCar& car) {
        return static_cast<float>(car.start_m.*axis);
      };
      coarse = gather(cars, nearest);
      fine = gather(cars, [=](const DrivenCar& car) {
        return static_cast<float>(car.start_m.*axis - nearest(car));
      });
    };
    split(&Position::x, coarse_m.x, fine_m.x);
    split(&Position::y, coarse_m.y, fine_m.y);
    split(&Position::z, coarse_m.z, fine_m.z);
    fine_m = fine_m + offset_m;
  }

  Vector3<Real> relative_to(const Segment<Real>& segment) const {
    return (coarse_m - Vector3<Real>{segment.centre_m.x, segment.centre_m.y, segment.height_m}) +
           fine_m;
  }
};

/// Searches for the wheels that are not in the segment where they were expected.
inline void find_strays(const Track& track, const Pack<const DrivenCar>& cars,
                        const SplitPosition& place, const Vector3<Real>& wheel_m) {
  Segment<Real> segment = gather_segments(track, cars);
  const Vector2<Real> point_m = plan(place.relative_to(segment));
  const Mask astray = (behind_m(segment, point_m) < 0.0F) | (ahead_m(segment, point_m) < 0.0F);
  for (std::uint32_t lanes = lane_bits(astray); lanes != 0; lanes &= lanes - 1) [[unlikely]] {
    const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
    const DrivenCar& car = *cars[lane / 4];
    std::uint32_t& index = car.state->wheel_segments[lane % 4];
    index = find_segment(track, index,
                         displaced(car.start_m, {wheels_of(wheel_m.x, lane / 4)[lane % 4],
                                                 wheels_of(wheel_m.y, lane / 4)[lane % 4], 0}));
  }
}

/// Moves the wheels that will have left their segment by the next probe on to the next one. A
/// guess that is nearly always right spares the search, and its mispredicted branches.
inline void expect_next(const Track& track, const Pack<const DrivenCar>& cars, Mask leaving) {
  // All are read before any is written, because a car may be in the pack twice.
  std::array<std::array<std::uint32_t, 4>, cars_per_vector> expected;
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < 4 * cars_per_vector; ++lane) {
    const std::uint32_t index =
        cars[lane / 4]->state->wheel_segments[lane % 4] + ((lane_bits(leaving) >> lane) & 1U);
    expected[lane / 4][lane % 4] = index == track.segment_count() ? 0 : index;
  }
#pragma GCC unroll 4
  for (std::size_t place = 0; place < cars_per_vector; ++place) {
    cars[place]->state->wheel_segments = expected[place];
  }
}

/// Looks where each tyre will be half way through the iteration. A plane from its start would lag
/// behind curved ground, and every dip would press the springs for free.
inline GroundPlanes probe_ground(const Track& track, const ModelLanes& model,
                                 const Pack<const DrivenCar>& cars, const Axes<Real>& axes,
                                 Real compression_m, const Vector3<Real>& travel_m) {
  const Vector3<Rate>& rest_m = model.suspension.contact_m;
  const Vector3<Real> wheel_m =
      travel_m * 0.5F + to_world(axes, {rest_m.x, rest_m.y, rest_m.z + compression_m});
  const SplitPosition place(cars, wheel_m);
  find_strays(track, cars, place, wheel_m);

  Segment<Real> segment = gather_segments(track, cars);
  const Vector3<Real> point_m = place.relative_to(segment);
  Ground<Real> ground = ground_in(track, segment, point_m);
  expect_next(track, cars,
              ahead_m(segment, plan(point_m)) < dot(plan(travel_m), segment.next_forward));
  return {.normal = ground.normal,
          .body_height_m = ground.clearance_m - dot(ground.normal, wheel_m),
          .grip = ground.grip,
          .drag = ground.drag,
          .off_track = ground.beyond_track_m > 0.0F};
}

}  // namespace CHICANE_ISA
}  // namespace chicane
