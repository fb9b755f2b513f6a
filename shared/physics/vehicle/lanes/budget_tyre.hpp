// The cheap tyre: one curve of friction over slip for both directions, inside an ellipse. It
// knows nothing of load, camber or temperature.
#pragma once

#include "shared/physics/math/lanes.hpp"
#include "shared/physics/vehicle/lanes/model_lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// Has the same members as MagicFormulaTyre.
class BudgetModelTyre {
 public:
  static constexpr bool has_temperature = false;

  BudgetModelTyre(const TyreRates<Rate>& rates, Real /*load_n*/, Real /*camber*/)
      : spec_(rates.budget) {}

  Vector2<Real> peak() const { return {spec_.peak_mu, spec_.peak_mu * spec_.side_ratio}; }

  Vector2<Real> stiffness() const {
    const Real slope = 2.0F * spec_.peak_mu / spec_.peak_slip;
    return {slope, slope};
  }

  Vector2<Real> friction(const Vector2<Real>& slip) const {
    const Vector2<Real> of_peak = slip * (1.0F / spec_.peak_slip);
    const Vector2<Real> ceiling{ceiling_at(of_peak.x), ceiling_at(of_peak.y)};
    const Vector2<Real> apart{ceiling.x * rise_at(of_peak.x), ceiling.y * rise_at(of_peak.y)};
    const Real long_axis = min(ceiling.x, ceiling.y);
    const Real reach = length(Vector2<Real>{apart.x, apart.y / spec_.side_ratio});
    return apart * (long_axis / max(reach, long_axis));
  }

 private:
  /// A parabola from 0 at no slip to 1 at the peak, with the sign of the slip.
  static Real rise_at(Real of_peak) {
    const Real rising = clamp_magnitude(of_peak, 1.0F);
    return rising * (2.0F - abs(rising));
  }

  /// The peak friction up to the peak, and from there a fall towards sliding friction.
  Real ceiling_at(Real of_peak) const {
    const Real beyond = max(abs(of_peak) - 1.0F, 0.0F) * spec_.fall_off;
    return spec_.slide_mu + (spec_.peak_mu - spec_.slide_mu) / (1.0F + beyond * beyond);
  }

  const BudgetTyre<Rate>& spec_;
};

}  // namespace CHICANE_ISA
}  // namespace chicane
