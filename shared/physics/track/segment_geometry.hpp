// The geometry within one segment, for one point or for a vector of wheels.
#pragma once

#include "shared/physics/track/track.hpp"

namespace chicane {

template <class T>
struct SegmentPoint {
  T share;  // From 0 at this cross-section to 1 at the next.
  T offset_m;
  Vector2<T> share_per_m;   // The gradient of `share`.
  Vector2<T> offset_per_m;  // The gradient of `offset_m`.
};

inline namespace CHICANE_ISA {

/// How far the segment's own cross-section lies behind a point that is relative to its centre.
template <class T>
T behind_m(const Segment<T>& segment, Vector2<T> point_m) {
  return dot(point_m, segment.forward);
}

/// How far the next cross-section lies ahead of that point.
template <class T>
T ahead_m(const Segment<T>& segment, Vector2<T> point_m) {
  return -dot(point_m - (segment.next_centre_m - segment.centre_m), segment.next_forward);
}

/// Places a point, given relative to the segment's centre. Both coordinates are blends of the
/// distances to the two cross-sections, so they run on without a jump into the next segment.
template <class T>
SegmentPoint<T> place_in(const Segment<T>& segment, Vector2<T> point_m) {
  // Beyond the inner barrier of a tight corner, the cross-sections may meet.
  constexpr float least_span_m = 0.02F;

  const Vector2<T> from_next_m = point_m - (segment.next_centre_m - segment.centre_m);
  const T per_span =
      1.0F / max(behind_m(segment, point_m) + ahead_m(segment, point_m), T(least_span_m));
  const T share = saturate(behind_m(segment, point_m) * per_span);
  const Vector2<T> forward = lerp(segment.forward, segment.next_forward, share);
  return {.share = share,
          .offset_m = lerp(cross(segment.forward, point_m),
                           cross(segment.next_forward, from_next_m), share),
          .share_per_m = forward * per_span,
          .offset_per_m = left_of(forward)};
}

/// The centre line's height above the segment's first node.
template <class T>
T rise_m(const Segment<T>& segment, T share) {
  return share * (segment.rise1_m + share * (segment.rise2_m + share * segment.rise3_m));
}

/// A place in the world, relative to the segment's first node.
inline Vec3 relative_to(const Segment<float>& segment, const Position& place) {
  return displacement({segment.centre_m.x, segment.centre_m.y, segment.height_m}, place);
}

}  // namespace CHICANE_ISA
}  // namespace chicane
