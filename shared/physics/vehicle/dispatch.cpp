#include "shared/physics/vehicle/dynamics.hpp"

namespace chicane {

namespace scalar_lanes {
MoveCars move_cars;
}
namespace narrow_lanes {
MoveCars move_cars;
}
namespace avx2_lanes {
MoveCars move_cars;
}
namespace avx2_lone_lanes {
MoveCars move_cars;
}
namespace avx512_lanes {
MoveCars move_cars;
}
namespace avx512_pair_lanes {
MoveCars move_cars;
}
namespace avx512_lone_lanes {
MoveCars move_cars;
}

#if defined(__x86_64__)
namespace {

/// One car that is left over is faster in a register of its own size than in a wide one.
template <std::size_t CarsPerVector, MoveCars& Wide, MoveCars& Lone>
void move_wide_and_lone(const Track& track, std::span<const DrivenCar> cars, const Solver& solver) {
  const bool one_is_left = cars.size() % CarsPerVector == 1;
  if (cars.size() > 1) {
    Wide(track, cars.first(cars.size() - (one_is_left ? 1 : 0)), solver);
  }
  if (one_is_left) {
    Lone(track, cars.last(1), solver);
  }
}

/// So are two cars, unless others have already paid for filling the wide lanes with their models.
void move_in_avx512(const Track& track, std::span<const DrivenCar> cars, const Solver& solver) {
  if (cars.size() == 2) {
    avx512_pair_lanes::move_cars(track, cars, solver);
  } else {
    move_wide_and_lone<4, avx512_lanes::move_cars, avx512_lone_lanes::move_cars>(track, cars,
                                                                                 solver);
  }
}

}  // namespace
#endif

MoveCars& dynamics_for([[maybe_unused]] SimdPath path) {
#if defined(__x86_64__)
  if (path == SimdPath::avx512) {
    return move_in_avx512;
  }
  if (path == SimdPath::avx2) {
    return move_wide_and_lone<2, avx2_lanes::move_cars, avx2_lone_lanes::move_cars>;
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
