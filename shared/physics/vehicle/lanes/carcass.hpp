// The tyre's carcass: a spring between the rim and the road, which rolling lets go.
//
//   relaxation length * d(stretch)/dt = slip velocity - speed * stretch
//
// At speed, the stretch settles at the usual slip, slip velocity / speed, within a relaxation
// length. At rest nothing lets go, so the tyre holds like a spring until Coulomb friction gives
// way. The equation is stiff, and is stepped implicitly, together with the wheel's spin.
#pragma once

#include "shared/physics/math/lanes.hpp"
#include "shared/physics/vehicle/car_state.hpp"
#include "shared/physics/vehicle/lanes/model_lanes.hpp"
#include "shared/physics/vehicle/solver.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// The forward force over one step, as a line in the wheel's change of spin.
struct TyreDrag {
  Real force_n;
  Real n_per_radps;
};

template <class Tyre>
class Carcass {
 public:
  /// `grip` scales the tyre's friction, and `ground_mps` is the hub's speed over the ground.
  Carcass(const ModelLanes& model, const Tyre& tyre, const Wheels<Real>& wheels, Real grip,
          const Vector2<Real>& ground_mps, const Solver& solver)
      : tyre_(tyre), grip_(grip), radius_m_(model.tyres.radius_m), ground_mps_(ground_mps) {
    const float dt_s = solver.iteration_s();
    const Real speed_mps = length(ground_mps);
    coulomb_ = max(1.0F - speed_mps * (1 / coulomb_mps), 0.0F) * static_cast<float>(solver.coulomb);
    rolling_mps_ = (1.0F - coulomb_) * max(abs(ground_mps.x), coulomb_mps);
    damping_steps_ = (damping_s / dt_s) * max(1.0F - speed_mps * (1 / damped_below_mps), 0.0F);

    const Vector2<Real> stiffness = tyre.stiffness();
    slip_scale_ = {stiffness.x / tyre.peak().x, stiffness.y / tyre.peak().y};
    // The body is stepped explicitly, so the spring may be no stiffer than a step can bear.
    const Real least_m = wheels.load_n * grip * (1.0F + damping_steps_) *
                         (dt_s * dt_s / (bearable_stiffness * model.body.tyre_mass_kg));
    // A sliding tyre is stretched no further, so its slip follows the wheel more quickly.
    const Real sliding = overload(wheels.stretch);
    const auto gain = [&](Real relaxation_m, Real slope) {
      const Real length_m = max(max(relaxation_m, least_m * slope), shortest_relaxation_m);
      return (dt_s * sliding) / (length_m + (dt_s * sliding) * rolling_mps_);
    };
    gain_ = {gain(model.tyres.forward_relaxation_m, stiffness.x),
             gain(model.tyres.side_relaxation_m, stiffness.y)};
  }

  /// The line is a secant from no slip, so that it cannot throw the wheel past its rolling speed.
  TyreDrag drag(const Wheels<Real>& wheels) const {
    const Real slope = grip_ * tyre_.stiffness().x / overload(wheels.slip);
    const Real slip = wheels.stretch.x + (1.0F + damping_steps_) * stretching(wheels).x;
    return {wheels.load_n * (wheels.friction.x + slope * (slip - wheels.slip.x)),
            wheels.load_n * slope * (1.0F + damping_steps_) * gain_.x * radius_m_};
  }

  /// Takes the wheels with their new spin, and gives them their new slip and friction.
  void advance(Wheels<Real>& wheels) const {
    const Vector2<Real> change = stretching(wheels);
    wheels.stretch = bounded(wheels.stretch + change);
    wheels.slip = bounded(wheels.stretch + change * damping_steps_);
    Vector2<Real> friction = tyre_.friction(wheels.slip);
    if (const Mask slow = coulomb_ > 0.0F; any(slow)) {
      const Vector2<Real> linear{wheels.slip.x * tyre_.stiffness().x,
                                 wheels.slip.y * tyre_.stiffness().y};
      friction = blend(slow, friction, linear * (1.0F / overload(wheels.slip)));
      wheels.stretch =
          blend(slow, wheels.stretch, wheels.stretch * (1.0F / overload(wheels.stretch)));
    }
    wheels.friction = friction * grip_;
  }

  /// How fast the tread slides over the road, signed as the force that it causes.
  Vector2<Real> slip_mps(const Wheels<Real>& wheels) const {
    return {wheels.spin_radps * radius_m_ - ground_mps_.x, -ground_mps_.y};
  }

 private:
  /// Below this speed the tyre blends into Coulomb friction. It is also slip's least divisor.
  static constexpr float coulomb_mps = 1;
  /// Rolling damps the carcass at speed. This stands in for it at a crawl: damping over stiffness.
  static constexpr float damping_s = 0.02F;
  static constexpr float damped_below_mps = 8;
  /// The most that (stiffness dt^2 + damping dt) / mass may be.
  static constexpr float bearable_stiffness = 0.6F;
  static constexpr float shortest_relaxation_m = 0.005F;
  /// Far beyond it, every tyre's curve is level.
  static constexpr float max_slip = 20;

  static Vector2<Real> bounded(const Vector2<Real>& slip) {
    return {clamp_magnitude(slip.x, max_slip), clamp_magnitude(slip.y, max_slip)};
  }

  /// How many times over a linear tyre would exceed the peak at this slip; at least 1.
  Real overload(const Vector2<Real>& slip) const {
    return max(length(Vector2<Real>{slip.x * slip_scale_.x, slip.y * slip_scale_.y}), 1.0F);
  }

  Vector2<Real> stretching(const Wheels<Real>& wheels) const {
    const Vector2<Real> excess_mps = slip_mps(wheels) - wheels.stretch * rolling_mps_;
    return {excess_mps.x * gain_.x, excess_mps.y * gain_.y};
  }

  Vector2<Real> blend(Mask slow, const Vector2<Real>& rolling, const Vector2<Real>& at_rest) const {
    return select(slow, lerp(rolling, at_rest, coulomb_), rolling);
  }

  const Tyre& tyre_;
  Real grip_;
  Real radius_m_;
  Vector2<Real> ground_mps_;
  Real coulomb_;  // 1 at rest, and 0 from `coulomb_mps` on.
  Real rolling_mps_;
  Real damping_steps_;
  Vector2<Real> slip_scale_;
  Vector2<Real> gain_;  // Stretch for each m/s of slip velocity that lasts a step.
};

}  // namespace CHICANE_ISA
}  // namespace chicane
