#pragma once

#include <cstdint>

namespace chicane {

/// How a step is integrated. Races use the defaults. Other values are for the lab, and are never
/// recorded.
struct Solver {
  float step_s = 1.0F / 240;
  std::uint32_t iterations = 1;
  /// Without Coulomb friction at low speed, a tyre needs slip to make force, and a parked car
  /// creeps.
  bool coulomb = true;

  constexpr float iteration_s() const { return step_s / static_cast<float>(iterations); }
};

}  // namespace chicane
