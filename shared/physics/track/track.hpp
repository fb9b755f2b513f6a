// A track that has been checked, and laid out for the simulation's queries.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/physics/math/quad.hpp"
#include "shared/physics/track/pit_lane_layout.hpp"
#include "shared/physics/track/track_spec.hpp"

namespace chicane {

/// A node in SI units, with the stretch of road from it to the next. The numbers that the wheels
/// need come first, in rows of four, so that a vector of lanes loads them with few instructions.
template <class T>
struct Segment {
  Vector2<T> centre_m;
  Vector2<T> forward;

  Vector2<T> next_centre_m;
  Vector2<T> next_forward;

  // The centre line's height is a cubic in the share of the segment that lies behind.
  T height_m;
  T rise1_m;
  T rise2_m;
  T rise3_m;

  T bank;
  T bank_change;
  T roughness_m;
  T roughness_change_m;

  T left_road_m;
  T left_road_change_m;
  T right_road_m;
  T right_road_change_m;

  T left_kerb_m;
  T left_kerb_change_m;
  T right_kerb_m;
  T right_kerb_change_m;

  T road_grip;
  T left_grip;
  T right_grip;
  T station_m;

  T road_drag;
  T left_drag;
  T right_drag;
  T length_m;
};

struct TrackSegment : Segment<float> {
  float left_barrier_m;
  float right_barrier_m;
  /// No barrier near this segment comes closer to the centre line than these.
  float left_clear_m;
  float right_clear_m;
};

class Track {
 public:
  /// Checks a spec against the limits in track_spec.hpp. An error names the place on the track.
  static Result<Track> build(TrackSpec spec);

  /// The lane that this track was laid out with. Only the track of a world with one has it.
  const std::optional<PitLane>& pit_lane() const { return pit_lane_; }
  const TrackSpec& spec() const { return spec_; }
  float length_m() const { return length_m_; }
  float kerb_grip() const { return kerb_grip_; }
  float kerb_drag() const { return kerb_drag_; }

  std::uint32_t segment_count() const { return segment_count_; }
  const TrackSegment& segment(std::uint32_t index) const { return segments_[index]; }
  std::uint32_t next(std::uint32_t index) const {
    return index + 1 == segment_count_ ? 0 : index + 1;
  }
  std::uint32_t previous(std::uint32_t index) const {
    return (index == 0 ? segment_count_ : index) - 1;
  }

 private:
  friend class PitLaneBuilder;

  Track() = default;

  TrackSpec spec_;
  std::vector<TrackSegment> segments_;
  std::uint32_t segment_count_ = 0;
  float length_m_ = 0;
  float kerb_grip_ = 0;
  float kerb_drag_ = 0;
  std::optional<PitLane> pit_lane_;
};

}  // namespace chicane
