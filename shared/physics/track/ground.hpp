// The ground: the ribbon's surface, with kerbs and bumps on it. It is solid all the way down.
#pragma once

#include <cstdint>

#include "shared/physics/track/segment_geometry.hpp"

namespace chicane {

template <class T>
struct Ground {
  T clearance_m;  // How far the point is above the ground, at right angles to it.
  Vector3<T> normal;
  T grip;
  T drag;
  T beyond_track_m;  // Positive outside the road and its kerbs.
};

/// The ground beneath a place.
Ground<float> ground_at(const Track& track, std::uint32_t near_segment, const Position& place);

inline namespace CHICANE_ISA {

/// A height, with its derivatives along and across the ribbon.
template <class T>
struct Relief {
  T height_m;
  T per_share_m;
  T per_offset;
};

template <class T>
Relief<T> add_where(decltype(T() < T()) wanted, const Relief<T>& base, const Relief<T>& extra) {
  return {select(wanted, base.height_m + extra.height_m, base.height_m),
          select(wanted, base.per_share_m + extra.per_share_m, base.per_share_m),
          select(wanted, base.per_offset + extra.per_offset, base.per_offset)};
}

template <class T>
Relief<T> road_relief(const Segment<T>& segment, const SegmentPoint<T>& point) {
  const T u = point.share;
  const T bank = segment.bank + segment.bank_change * u;
  const T climb_m = segment.rise1_m + u * (2.0F * segment.rise2_m + u * 3.0F * segment.rise3_m);
  return {rise_m(segment, u) + bank * point.offset_m,
          climb_m + segment.bank_change * point.offset_m, bank};
}

/// A whole number of waves fits the lap, so the start line has no step.
inline float wave_turns_per_m(float wave_length_m, float track_length_m) {
  const float in_lap = track_length_m / wave_length_m;
  return (in_lap - centred_fraction(in_lap)) / track_length_m;
}

/// A kerb is an arch, ribbed along its length. `into_m` runs from the road's edge outwards.
template <class T>
Relief<T> kerb_relief(const Segment<T>& segment, const SegmentPoint<T>& point, T into_m, T width_m,
                      float track_length_m) {
  constexpr float crown_per_width = 0.025F;
  constexpr float rib_share = 0.2F;
  // Longer than the fastest car's travel in a tick, so that no speed meets every rib alike.
  constexpr float rib_pitch_m = 0.8F;

  const T across = saturate(into_m / max(width_m, T(width_step_m)));
  const T arch_m = (4 * crown_per_width) * width_m * across * (1.0F - across);
  const T arch_slope = (4 * crown_per_width) * (1.0F - 2.0F * across);
  const float ribs_per_m = wave_turns_per_m(rib_pitch_m, track_length_m);
  const T ribs_per_share = segment.length_m * ribs_per_m;
  const T turns = centred_fraction(segment.station_m * ribs_per_m) + ribs_per_share * point.share;
  const T rib = 1.0F + rib_share * sin_of_turns(turns);
  return {arch_m * rib, arch_m * (2 * pi * rib_share) * cos_of_turns(turns) * ribs_per_share,
          flip_sign(arch_slope * rib, point.offset_m)};
}

/// Bumps are two waves that cross the road at different angles, and whose lengths share no
/// factor, so that the wheels meet them one by one and in no steady rhythm.
template <class T>
Relief<T> bump_relief(const Segment<T>& segment, const SegmentPoint<T>& point,
                      float track_length_m) {
  struct Wave {
    float length_m;
    float turns_per_offset_m;
    float share;
  };
  constexpr std::array<Wave, 2> waves{{{11.3F, 0.07F, 0.7F}, {4.7F, -0.13F, 0.3F}}};

  const T size_m = segment.roughness_m + segment.roughness_change_m * point.share;
  Relief<T> relief{0.0F, 0.0F, 0.0F};
  for (const Wave& wave : waves) {
    const float turns_per_m = wave_turns_per_m(wave.length_m, track_length_m);
    const T turns_per_share = segment.length_m * turns_per_m;
    const T turns = centred_fraction(segment.station_m * turns_per_m) +
                    turns_per_share * point.share + wave.turns_per_offset_m * point.offset_m;
    const T shape = wave.share * sin_of_turns(turns);
    const T per_turn_m = (2 * pi * wave.share) * cos_of_turns(turns) * size_m;
    relief.height_m += shape * size_m;
    relief.per_share_m += per_turn_m * turns_per_share + shape * segment.roughness_change_m;
    relief.per_offset += per_turn_m * wave.turns_per_offset_m;
  }
  return relief;
}

/// The ground beneath a point that is given relative to the segment's first node.
template <class T>
Ground<T> ground_in(const Track& track, const Segment<T>& segment, const Vector3<T>& point_m) {
  const SegmentPoint<T> point = place_in(segment, plan(point_m));
  const auto on_left = point.offset_m > 0.0F;
  const T road_m = select(on_left, segment.left_road_m + segment.left_road_change_m * point.share,
                          segment.right_road_m + segment.right_road_change_m * point.share);
  const T kerb_m = select(on_left, segment.left_kerb_m + segment.left_kerb_change_m * point.share,
                          segment.right_kerb_m + segment.right_kerb_change_m * point.share);
  const T beyond_road_m = abs(point.offset_m) - road_m;

  Ground<T> ground{.grip = segment.road_grip,
                   .drag = segment.road_drag,
                   .beyond_track_m = beyond_road_m - kerb_m};
  Relief<T> relief = road_relief(segment, point);
  if (const auto off_road = beyond_road_m > 0.0F; any(off_road)) {
    const auto on_kerb = off_road & (ground.beyond_track_m < 0.0F);
    const T run_off_grip = select(on_left, segment.left_grip, segment.right_grip);
    const T run_off_drag = select(on_left, segment.left_drag, segment.right_drag);
    ground.grip =
        select(on_kerb, T(track.kerb_grip()), select(off_road, run_off_grip, ground.grip));
    ground.drag =
        select(on_kerb, T(track.kerb_drag()), select(off_road, run_off_drag, ground.drag));
    relief = add_where<T>(on_kerb, relief,
                          kerb_relief(segment, point, beyond_road_m, kerb_m, track.length_m()));
  }
  if (const auto rough = segment.roughness_m + abs(segment.roughness_change_m) > 0.0F; any(rough)) {
    relief = add_where<T>(rough, relief, bump_relief(segment, point, track.length_m()));
  }

  const Vector2<T> slope =
      point.share_per_m * relief.per_share_m + point.offset_per_m * relief.per_offset;
  const T level = 1.0F / sqrt(1.0F + dot(slope, slope));
  ground.normal = {-slope.x * level, -slope.y * level, level};
  ground.clearance_m = (point_m.z - relief.height_m) * level;
  return ground;
}

}  // namespace CHICANE_ISA
}  // namespace chicane
