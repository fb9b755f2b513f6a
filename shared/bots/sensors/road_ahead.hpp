// The shape of the road that a car is coming to.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/bots/sensors/bearings.hpp"

namespace chicane {

inline constexpr float max_look_ahead_m = 1000;
inline constexpr std::size_t max_road_points = 12;

/// The middle of the road at several places. Those that were not asked for are all 0.
struct RoadPoints {
  std::array<float, max_road_points> x_m;              // Ahead of the car.
  std::array<float, max_road_points> y_m;              // To its left.
  std::array<float, max_road_points> curvature_per_m;  // Of the centre line; positive turns left.
  std::array<float, max_road_points> width_m;
};

/// A track's middle line, laid out to be read at any station without a search.
class RoadProfile {
 public:
  explicit RoadProfile(const Track& track);

  /// Takes up to `max_road_points` distances along the centre line, from 0 to `max_look_ahead_m`.
  RoadPoints look_ahead(const Bearings& car, std::span<const float> distances_m) const;

 private:
  /// The middle's x and y, the curvature and the width, as quadratics in the way from `from_m`.
  struct alignas(64) Stretch {
    Quad constant;
    Quad linear;
    Quad quadratic;
    float from_m;
    float to_m;
  };

  /// The first stretch that reaches into a bin, and where it ends.
  struct Bin {
    std::uint32_t stretch;
    float to_m;
  };

  static Stretch stretch_of(const TrackSegment& segment, float to_m);
  std::uint32_t bin_of(float station_m) const {
    return static_cast<std::uint32_t>(station_m * bins_per_m_);
  }
  const Stretch& stretch_at(float station_m) const;

  float length_m_;
  float bins_per_m_;
  std::vector<Stretch> stretches_;  // For each segment.
  std::vector<Bin> bins_;           // Equal parts of the lap.
};

}  // namespace chicane
