// Putting cars on the track.
#pragma once

#include <cstdint>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// Relative to the centre line.
struct Placement {
  float station_m = 0;  // Negative is before the start line.
  float offset_m = 0;
  float heading_rad = 0;
  float speed_mps = 0;

  bool operator==(const Placement&) const = default;
};

/// How many grid slots fit on the track.
std::uint32_t grid_slots(const Track& track);

/// Two staggered columns behind the start line. Slot 0 is pole position.
Placement grid_placement(const Track& track, std::uint32_t slot);

/// The standard start of a timed lap: at rest, a run-up before the line. A seed other than 0 shifts
/// it by a few centimetres and turns it by up to 2 degrees, so that copied inputs leave the road.
Placement time_trial_placement(const Track& track, std::uint64_t seed);

/// Puts a new car in the seat, settled on its springs, with its wheels rolling. The placement
/// must be finite; one outside the barriers is moved inside. The condition passes
/// `check_condition`, and is neutral unless the world's revision stores it. Where fuel burns, a
/// condition with none gets a full tank; where there are compounds, `none` gets the usual one.
void spawn(World& world, std::uint32_t seat, std::uint32_t model, const Placement& placement,
           const CarCondition& condition = {});

/// What an event does. `step` calls it.
void apply_event(World& world, const Event& event);

}  // namespace chicane
