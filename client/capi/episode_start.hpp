// How an episode of a local world starts, and where that puts each car.
#pragma once

#include <cstdint>
#include <vector>

#include "client/capi/local_scene.hpp"

namespace chicane {

/// A `chicane_start` that owns its lists.
struct EpisodeStart {
  std::uint64_t seed = 0;
  std::vector<Placement> placements;
  std::vector<float> ballast_kg;  // For each learner, or for none.
  float grip = 1;
  bool shuffle = false;
};

/// The start may come from outside.
Result<Episode> plan_episode(const LocalScene& scene, const EpisodeStart& start);

}  // namespace chicane
