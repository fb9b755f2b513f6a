// Roads of exact shapes, made node by node, so that no importer's smoothing comes into a result.
#pragma once

#include <functional>
#include <memory>

#include "shared/physics/track/track.hpp"

namespace chicane::lab {

using TrackRef = std::shared_ptr<const Track>;

struct RoadSection {
  float height_m = 0;
  float bank = 0;
  float roughness_m = 0;
  Surface surface = Surface::asphalt;
  float half_width_m = 20;
  float kerb_m = 0;
  float run_off_m = 0;  // From the kerb to the barrier.
};

/// Gives the section at a distance along the first straight. The rest of the lap is as at 0.
using RoadShape = std::function<RoadSection(float distance_m)>;

struct Stadium {
  float straight_m = 1000;
  float radius_m = 100;
  float spacing_m = 2;
};

/// Two straights and two left turns. The first straight starts at the origin and runs along x.
TrackRef stadium(const Stadium& size, const RoadShape& shape);

/// The same section all the way round.
TrackRef uniform_stadium(const Stadium& size, const RoadSection& section);

/// Level, 1 km wide, and 15 km long from the start line.
TrackRef flat_pad(Surface surface = Surface::asphalt);

/// Rises by this much for each metre along x, from 100 m to 200 m.
TrackRef slope_road(float rise, Surface surface = Surface::asphalt);

/// A ramp 1.5 m high that ends at 200 m, with level road before and after.
TrackRef jump_road();

}  // namespace chicane::lab
