// The least and the most that each sensor can read.
#pragma once

#include <array>

#include "client/capi/local_scene.hpp"

namespace chicane {

/// Trainers refuse a policy or a batch whose bounds differ. So these suit every car and every usual
/// track, and grow only for a track that needs more.
std::array<chicane_observation, 2> bound_observations(const LocalScene& scene);

}  // namespace chicane
