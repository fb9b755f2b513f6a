// The canonical track: whole numbers only, with kerbs, run-off and barriers already placed.
//
// It is a closed ribbon of cross-sections, called nodes, in the direction of racing. The first is
// the start line. Each lies at right angles to the chord between its two neighbours, and offsets
// along it are level distances, positive to the left.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/physics/math/vector.hpp"
#include "shared/physics/track/pit_lane_spec.hpp"

namespace chicane {

enum class Surface : std::uint8_t { asphalt, kerb, gravel, grass, ice };

inline constexpr std::array<std::string_view, 5> surface_names{"asphalt", "kerb", "gravel", "grass",
                                                               "ice"};
inline constexpr std::size_t surface_count = surface_names.size();

// The steps of the canonical numbers are powers of two, so that each is exactly a float.
inline constexpr float plan_step_m = 1.0F / 1024;
inline constexpr float height_step_m = 1.0F / 8192;
inline constexpr float width_step_m = 1.0F / 128;
inline constexpr float bank_step = 1.0F / 16384;
inline constexpr float roughness_step_m = 1.0F / 1024;
inline constexpr float surface_step = 1.0F / 4096;

// What Track::build accepts.
inline constexpr std::size_t min_track_nodes = 16;
inline constexpr std::size_t max_track_nodes = 100'000;
inline constexpr float max_track_extent_m = 16'000;  // From the origin, along x and along y.
inline constexpr float max_track_height_m = 2'000;   // Above or below the origin.
inline constexpr float min_node_spacing_m = 0.5F;
inline constexpr float max_node_spacing_m = 50;
inline constexpr float max_node_turn_rad = 0.5F;  // From one cross-section to the next.
inline constexpr float max_track_slope = 1;       // Rise over run, lengthwise and sideways.
inline constexpr float min_road_side_m = 0.5F;    // From the centre line to the road's edge.
inline constexpr float min_barrier_gap_m = 6;     // From one barrier to the other.
inline constexpr float max_surface_grip = 2;
inline constexpr float max_surface_drag = 0.5F;

/// Along each barrier, a node must lie at least this share of the centre line's spacing ahead of
/// the last. Otherwise the cross-sections of a tight corner would cross, and the road would fold.
inline constexpr float min_barrier_advance = 0.1F;

/// One half of a cross-section, from the centre line outwards, in width steps.
struct NodeSide {
  std::uint16_t road = 0;     // To the road's edge.
  std::uint16_t kerb = 0;     // The kerb's width beyond that edge; 0 for none.
  std::uint16_t barrier = 0;  // To the barrier, which is no nearer than the kerb's outer edge.
  Surface run_off = Surface::grass;

  bool operator==(const NodeSide&) const = default;
};

/// Sizes blend into those of the next node. Surfaces hold until it.
struct TrackNode {
  std::int32_t x = 0;          // Plan steps.
  std::int32_t y = 0;          // Plan steps.
  std::int32_t z = 0;          // Height steps.
  std::int16_t bank = 0;       // The rise for each metre to the left, in bank steps.
  std::uint8_t roughness = 0;  // The height of the bumps, in roughness steps.
  Surface surface = Surface::asphalt;
  NodeSide left;
  NodeSide right;

  bool operator==(const TrackNode&) const = default;
};

/// In surface steps.
struct SurfaceSpec {
  std::uint16_t grip = 0;  // Scales the tyre's forces.
  std::uint16_t drag = 0;  // Adds to the tyre's rolling resistance, as a share of the load.

  bool operator==(const SurfaceSpec&) const = default;
};

/// Grip 1, 0.9, 0.65, 0.5 and 0.12; drag 0, 0.005, 0.03, 0.06 and 0.
inline constexpr std::array<SurfaceSpec, surface_count> usual_surfaces{
    {{4096, 0}, {3686, 20}, {2662, 123}, {2048, 246}, {492, 0}}};

struct TrackSpec {
  std::string name;     // Not simulated.
  Position origin_m{};  // The origin in the source file's coordinates. Not simulated.
  std::array<SurfaceSpec, surface_count> surfaces = usual_surfaces;
  std::vector<TrackNode> nodes;
  /// Where the track's file or its options put the pit lane. It is no part of the id, and is not
  /// simulated: a world takes its lane from `Endurance`.
  std::optional<PitLaneSpec> placed_pit_lane;
};

}  // namespace chicane
