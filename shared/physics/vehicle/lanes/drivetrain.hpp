// The spin of the engine and the wheels over one step.
//
// The clutch, the differentials and the brakes are all dry friction: each gives the impulse that
// would stop its slip, up to a limit. Solving them in turn is implicit, so nothing chatters, and a
// brake that can hold a wheel holds it exactly.
#pragma once

#include "shared/physics/vehicle/lanes/carcass.hpp"
#include "shared/physics/vehicle/lanes/control_lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

class Drivetrain {
 public:
  /// Starts from the speeds that the engine and the tyres alone would bring.
  Drivetrain(const ModelLanes& model, const ControlLanes& controls, Real spin_radps,
             const TyreDrag& tyre, float dt_s)
      : model_(model), controls_(controls), dt_s_(dt_s), tyre_(tyre), start_radps_(spin_radps) {
    const Real lever_ms = dt_s * model.tyres.radius_m;
    inertia_kgm2_ = model.drive.wheel_inertia_kgm2 + lever_ms * tyre.n_per_radps;
    mobility_ = 1.0F / inertia_kgm2_;
    spin_radps_ = spin_radps - lever_ms * tyre.force_n * mobility_;
  }

  Real spin_radps() const { return spin_radps_; }

  /// The spin once the wheel has paid for the force that the tyre really gave, where the solution
  /// took a straight line for it. A wheel that the brake holds stays held.
  Real settled_radps(Real real_force_n) const {
    const Real assumed_n = tyre_.force_n + tyre_.n_per_radps * (spin_radps_ - start_radps_);
    const Real owed_radps = (real_force_n - assumed_n) *
                            (dt_s_ * model_.tyres.radius_m / model_.drive.wheel_inertia_kgm2);
    return spin_radps_ - clamp_magnitude(owed_radps, abs(spin_radps_));
  }

  /// The foot brake, then the handbrake and rolling resistance, which ABS cannot ease. It may be
  /// called again after other impulses, and takes its last one back first. Gives where ABS acted.
  Mask brake(Real ground_mps, Real rolling_nm) {
    const Driveline<Rate>& drive = model_.drive;
    const Real momentum = spin_radps_ * inertia_kgm2_ + braking_;
    const Real pedal = controls_.brake * drive.brake_nm * dt_s_;
    const Real spare =
        max(abs(momentum) - abs_floor_radps(flip_sign(ground_mps, momentum)) * inertia_kgm2_, 0.0F);
    const Real other = (controls_.handbrake * drive.handbrake_nm + rolling_nm) * dt_s_;
    braking_ = flip_sign(min(min(pedal, spare) + other, abs(momentum)), momentum);
    spin_radps_ = (momentum - braking_) * mobility_;
    return (spare < pedal) & (spare < abs(momentum));
  }

  /// Joins the engine to the wheels, through the clutch and the differentials. Gives where TCS
  /// acted.
  Mask drive(Real& engine_radps, Real ground_mps, Real side_slip) {
    const Real engine_mobility = model_.drive.engine_mobility;
    const Real limit_radps = model_.drive.limit_radps;
    const Real free_radps = engine_radps + controls_.engine_nm * (dt_s_ * engine_mobility);
    const Real gearing = controls_.ratio * model_.drive.share;
    const Real shaft_radps = wheel_sum(gearing * spin_radps_);
    const Real shaft_mobility = wheel_sum(gearing * gearing * mobility_);
    const Real wanted =
        clamp_magnitude((free_radps - shaft_radps) / (engine_mobility + shaft_mobility),
                        controls_.clutch_nm * dt_s_);

    // TCS and the rev limiter both hold the shaft to a ceiling.
    const Real tcs_radps =
        wheel_sum(abs(gearing) * tcs_ceiling_radps(flip_sign(ground_mps, gearing), side_slip));
    const Mask tcs_rules = (controls_.tcs_slip > 0.0F) & (tcs_radps < limit_radps);
    const Real allowed = max(select(tcs_rules, tcs_radps, limit_radps) - shaft_radps, 0.0F) /
                         max(shaft_mobility, 1e-6F);
    const Mask cut = tcs_rules & (wanted > allowed);
    const Real impulse = min(wanted, allowed);

    // They close the throttle by as much as they hold back, so the engine does not race.
    const Real easing_radps =
        max(engine_radps - cut_deceleration_radps2 * dt_s_, model_.drive.launch_radps);
    const Real held_radps =
        max(select(cut, easing_radps, limit_radps), shaft_radps + impulse * shaft_mobility);
    engine_radps = clamp(free_radps - impulse * engine_mobility, 0.0F, held_radps);

    const Real at_wheel = impulse * gearing;
    spin_radps_ += at_wheel * mobility_;
    lock_centre_differential(abs(impulse * controls_.ratio));
    lock_axle_differentials(2.0F * abs(at_wheel));
    return cut;
  }

 private:
  static constexpr float cut_deceleration_radps2 = 400;

  /// The slowest that ABS lets the brake turn a wheel. It reaches 0 just before the car does.
  Real abs_floor_radps(Real ground_mps) const {
    constexpr float lock_below_mps = 0.15F;
    // The rear wheels keep more of their side grip, so that the car stays straight.
    constexpr Quad slip_share{1, 1, 0.6F, 0.6F};
    const Real floor_mps = ground_mps * (1.0F - controls_.abs_slip * slip_share) - lock_below_mps;
    return select(controls_.abs_slip > 0.0F, max(floor_mps, 0.0F) / model_.tyres.radius_m, 0.0F);
  }

  /// The fastest that TCS lets the engine turn a wheel. Cornering leaves less slip for driving.
  Real tcs_ceiling_radps(Real ground_mps, Real side_slip) const {
    constexpr float least_slip_mps = 0.25F;
    constexpr float side_slip_cost = 0.8F;
    constexpr float least_share = 0.15F;
    const Real slip =
        max(controls_.tcs_slip - side_slip_cost * abs(side_slip), least_share * controls_.tcs_slip);
    const Real speed_mps = max(ground_mps, 0.0F);
    return (speed_mps + max(speed_mps * slip, least_slip_mps)) / model_.tyres.radius_m;
  }

  void lock_centre_differential(Real through) {
    const Driveline<Rate>& drive = model_.drive;
    const Mask locks = drive.centre_diff_preload_nm + drive.centre_diff_lock > 0.0F;
    if (!any(locks)) {
      return;
    }
    const Real axle_radps = spin_radps_ + across(spin_radps_);
    const Real limit =
        0.5F * (drive.centre_diff_preload_nm * dt_s_ + drive.centre_diff_lock * through);
    const Real impulse =
        clamp_magnitude((axle_radps - other_axle(axle_radps)) / wheel_sum(mobility_), limit);
    spin_radps_ = select(locks, spin_radps_ - impulse * mobility_, spin_radps_);
  }

  void lock_axle_differentials(Real through) {
    const Driveline<Rate>& drive = model_.drive;
    const Real limit = 0.5F * (drive.diff_preload_nm * dt_s_ + drive.diff_lock * through);
    spin_radps_ -=
        clamp_magnitude((spin_radps_ - across(spin_radps_)) / (mobility_ + across(mobility_)),
                        limit) *
        mobility_;
  }

  const ModelLanes& model_;
  const ControlLanes& controls_;
  float dt_s_;
  TyreDrag tyre_;
  Real start_radps_;
  Real inertia_kgm2_;  // With the tyre's resistance to a change of spin.
  Real mobility_;      // Its inverse.
  Real spin_radps_;
  Real braking_ = 0.0F;  // The brakes' impulse so far.
};

}  // namespace CHICANE_ISA
}  // namespace chicane
