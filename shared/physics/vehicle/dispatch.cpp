#include "shared/physics/vehicle/dynamics.hpp"

namespace chicane {

namespace scalar_lanes {
MoveCars move_cars;
}
namespace narrow_lanes {
MoveCars move_cars;
}
namespace wide_lanes {
MoveCars move_cars;
}
namespace lone_lanes {
MoveCars move_cars;
}

#if defined(__x86_64__)
namespace {

/// A car without a partner is faster in half a register than twice over in a whole one.
void move_pairs_and_rest(const Track& track, const CarModel& model, std::span<const DrivenCar> cars,
                         const Solver& solver) {
  const std::size_t paired = cars.size() / 2 * 2;
  wide_lanes::move_cars(track, model, cars.first(paired), solver);
  lone_lanes::move_cars(track, model, cars.subspan(paired), solver);
}

}  // namespace
#endif

MoveCars& dynamics_for([[maybe_unused]] SimdPath path) {
#if defined(__x86_64__)
  if (path == SimdPath::avx2) {
    return move_pairs_and_rest;
  }
#endif
#if defined(__x86_64__) || defined(__aarch64__) || defined(__wasm_simd128__)
  if (path != SimdPath::scalar) {
    return narrow_lanes::move_cars;
  }
#endif
  return scalar_lanes::move_cars;
}

}  // namespace chicane
