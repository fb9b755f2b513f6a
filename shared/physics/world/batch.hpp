// Steps independent worlds together, so that their cars share vector lanes. A car alone in its
// world would leave half of a wide vector empty.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// A world, and the frame that it takes next.
struct WorldFrame {
  World* world = nullptr;
  const Frame* frame = nullptr;
};

/// Room for one thread to step worlds in. It keeps nothing of them from one call to the next.
class Batch {
 public:
  /// Leaves each world with the very bits that `step` would. Any mix will do, in any order and at
  /// any ticks, but no world may be listed twice. Worlds share lanes if they have the same
  /// SIMD path, the same `Track` object and the same list of `CarModel` objects: equal
  /// copies do not. It allocates only when given more worlds than ever before.
  void step(std::span<const WorldFrame> worlds, const Solver& solver = {});

 private:
  std::vector<WorldFrame> sorted_;
  std::array<DrivenCar, max_seats> driven_{};
};

}  // namespace chicane
