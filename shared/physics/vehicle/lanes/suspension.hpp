// Each wheel is a ray along the body's own down, with a spring, a damper, a bump stop and its end
// of an anti-roll bar. The wheel has no mass of its own.
#pragma once

#include "shared/physics/vehicle/lanes/body.hpp"
#include "shared/physics/vehicle/lanes/control_lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// The ground under each wheel, taken as a plane for one iteration.
struct GroundPlanes {
  Vector3<Real> normal;
  Real body_height_m;  // Of the centre of mass above the plane, at the start.
  Real grip;
  Real drag;
  Mask off_track;
};

/// Where each wheel meets the ground, in the body's axes.
struct Patch {
  Vector3<Real> point_m;
  Vector3<Real> normal;
  Vector3<Real> forward;
  Vector3<Real> left;
  Vector3<Real> velocity_mps;
  Real camber;  // The sine of the wheel's lean from the normal.
  Real compression_m;
  Real load_n;
  Mask unsettled;
};

inline Real damper_n(const SuspensionRates<Rate>& rates, Real closing_mps) {
  const Real slow_mps = clamp_magnitude(closing_mps, rates.damper_knee_mps);
  return select(closing_mps > 0.0F, rates.bump_ns_per_m, rates.rebound_ns_per_m) *
         lerp(slow_mps, closing_mps, rates.fast_damping);
}

/// Where a wheel hangs when nothing is under it: its spring balances the anti-roll bar.
inline Real hanging_m(const SuspensionRates<Rate>& rates, Real partner_m) {
  const Real both_hanging_m = -rates.rest_load_n / rates.spring_n_per_m;
  return (rates.anti_roll_n_per_m * max(partner_m, both_hanging_m) - rates.rest_load_n) /
         (rates.spring_n_per_m + rates.anti_roll_n_per_m);
}

inline Real spring_n(const SuspensionRates<Rate>& rates, Real compression_m) {
  return rates.rest_load_n + rates.spring_n_per_m * compression_m +
         rates.anti_roll_n_per_m * (compression_m - across(compression_m)) +
         rates.bump_stop_n_per_m * max(compression_m - rates.bump_travel_m, 0.0F);
}

inline void aim_wheels(const SuspensionRates<Rate>& rates, const Vector2<Real>& heading,
                       Patch& patch) {
  const Vector3<Real> axle{-heading.y, heading.x, rates.camber_rad};
  patch.camber = dot(axle, patch.normal);
  patch.forward = normalised(cross(axle, patch.normal));
  patch.left = cross(patch.normal, patch.forward);
}

/// `velocity_mps` is along the body's axes.
inline Patch touch_ground(const ModelLanes& model, const ControlLanes& controls,
                          const GroundPlanes& ground, const Motion& body, const Axes<Real>& axes,
                          const Vector3<Real>& velocity_mps) {
  // A ray that meets the ground at a cosine below this carries nothing; at twice this, everything.
  constexpr float least_cosine = 0.25F;
  // The tyre gives way first, so the damper comes in over this much travel.
  constexpr float tyre_give_m = 0.01F;
  constexpr float floor_margin_m = 0.005F;

  const SuspensionRates<Rate>& rates = model.suspension;
  const Real floor_m = model.body.ride_height_m;
  Patch patch;
  patch.normal = to_local(axes, ground.normal);
  patch.point_m = to_lanes(rates.contact_m);
  const Real height_m =
      ground.body_height_m + dot(ground.normal, body.travel_m) + dot(patch.normal, patch.point_m);
  const Real secant = 1.0F / max(patch.normal.z, least_cosine);
  const Real carrying = controls.attached * saturate(patch.normal.z * (1 / least_cosine) - 1.0F);
  const Real reach_m = select(carrying > 0.0F, min(-height_m * secant, floor_m), -1.0F);
  const Real free_m = hanging_m(rates, across(reach_m));
  patch.compression_m = max(reach_m, free_m);
  patch.point_m.z += patch.compression_m;
  patch.velocity_mps = velocity_mps + cross(body.spin_radps, patch.point_m);

  // The road pushes along its normal, by just enough to do the same work as the strut.
  const Real closing_mps = -dot(patch.velocity_mps, patch.normal) * secant;
  const Real pressed = saturate((reach_m - free_m) * (1 / tyre_give_m));
  const Real strut_n =
      spring_n(rates, patch.compression_m) + pressed * damper_n(rates, closing_mps);
  patch.load_n = select(pressed > 0.0F, max(strut_n, 0.0F) * secant * carrying, 0.0F);
  patch.unsettled = (pressed < 1e-3F) | (reach_m > floor_m - floor_margin_m);
  aim_wheels(rates, controls.heading, patch);
  return patch;
}

inline Wrench tyre_wrench(const Patch& patch, const Vector2<Real>& friction) {
  const Vector3<Real> force_n =
      (patch.normal + patch.forward * friction.x + patch.left * friction.y) * patch.load_n;
  return {force_n, cross(patch.point_m, force_n)};
}

}  // namespace CHICANE_ISA
}  // namespace chicane
