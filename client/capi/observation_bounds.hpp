// The least and the most that each sensor can read.
#pragma once

#include "client/capi/local_scene.hpp"

namespace chicane {

/// Trainers refuse a policy or a batch whose bounds differ. So these suit every car and every usual
/// track, and grow only for a track that needs more.
void bound_observations(const LocalScene& scene, chicane_observation& low,
                        chicane_observation& high);

}  // namespace chicane
