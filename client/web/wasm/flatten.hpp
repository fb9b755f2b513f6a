// What the browser draws, as arrays of floats. The decoders in src/scene/shapes.ts and
// src/scene/picture.ts read the numbers in the order that they are written here.
#pragma once

#include <span>
#include <vector>

#include "shared/physics/world/world.hpp"
#include "shared/time/interpolation.hpp"

namespace chicane {

/// Cross-sections with the heights that the wheels meet, close enough to join with flat triangles.
std::vector<float> flatten_track(const Track& track);

std::vector<float> flatten_model(const CarModel& model);

/// The cars that are present, and the debris. There is a pose for each seat. `floats` is
/// overwritten, and keeps its memory from one call to the next.
void flatten_world(const Scene& scene, const WorldState& state, std::span<const Pose> poses,
                   std::vector<float>& floats);

}  // namespace chicane
