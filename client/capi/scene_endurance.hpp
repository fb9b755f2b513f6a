// A scene's options for fuel, wear, rain, stops and flags.
#pragma once

#include "client/capi/local_scene.hpp"

namespace chicane {

/// Gives a scene that has its venue its `endurance`, and the track with the pit lane. Refuses the
/// call if an option is bad, or the track has no room for the lane or the grid.
void add_endurance(const chicane_scene_options& options, LocalScene& scene);

std::vector<SceneTrait> endurance_traits_of(const LocalScene& scene);

}  // namespace chicane
