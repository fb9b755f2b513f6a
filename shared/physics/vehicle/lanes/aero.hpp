// Drag and downforce, each half rho v^2 C A.
#pragma once

#include "shared/physics/vehicle/lanes/body.hpp"
#include "shared/physics/vehicle/lanes/control_lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// The floor makes more downforce as it sinks towards the road.
inline Real ground_effect(const BodyRates<Rate>& body, Real compression_m) {
  const Real sunk = wheel_sum(compression_m) * body.ground_effect_per_m;
  return 1.0F + body.ground_effect_gain * saturate(sunk);
}

/// `velocity_mps` is along the body's axes. Drag acts at the centre of mass. Downforce acts at the
/// axles and at right angles to the wind, so that it does no work.
inline Wrench aero_wrench(const ModelLanes& model, const ControlLanes& controls,
                          const Vector3<Real>& velocity_mps, Real compression_m) {
  constexpr float half_density = air_density_kgpm3 / 2;
  const Real drag_per_wheel = (half_density / 4) * controls.drag_area_m2 * length(velocity_mps);
  const Real lift = half_density * controls.lift_area_m2 * max(velocity_mps.x, 0.0F) *
                    ground_effect(model.body, compression_m);
  const Real down_n = lift * velocity_mps.x;
  return {.force_n = {lift * velocity_mps.z - drag_per_wheel * velocity_mps.x,
                      -drag_per_wheel * velocity_mps.y, -down_n - drag_per_wheel * velocity_mps.z},
          .torque_nm = {0.0F, down_n * model.suspension.contact_m.x, 0.0F}};
}

}  // namespace CHICANE_ISA
}  // namespace chicane
