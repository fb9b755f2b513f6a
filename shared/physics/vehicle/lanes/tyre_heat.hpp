// A tyre is one lump of heat: slip and rolling warm it, and the air cools it.
#pragma once

#include "shared/physics/math/lanes.hpp"
#include "shared/physics/vehicle/lanes/model_lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// 1 at the best temperature, and less on both sides of it.
inline Real grip_at_temperature(const TyreHeat<Rate>& heat, Real temperature_c) {
  const Real away = square(temperature_c - heat.best_c);
  return 1.0F - heat.grip_loss * away / (away + heat.window_c * heat.window_c);
}

inline Real warmed_c(const TyreHeat<Rate>& heat, Real temperature_c, Real lost_w, Real speed_mps,
                     float dt_s) {
  constexpr float air_c = 25;
  constexpr float hottest_c = 300;
  constexpr float share_into_tyre = 0.5F;  // The road takes the rest.
  constexpr float cooling_doubles_mps = 10;

  const Real cooling_w = heat.cooling_w_per_k * (1.0F + speed_mps * (1 / cooling_doubles_mps)) *
                         (temperature_c - air_c);
  const Real next_c =
      temperature_c + (share_into_tyre * lost_w - cooling_w) * (dt_s / heat.capacity_j_per_k);
  return select(heat.grip_loss > 0.0F, min(next_c, hottest_c), temperature_c);
}

}  // namespace CHICANE_ISA
}  // namespace chicane
