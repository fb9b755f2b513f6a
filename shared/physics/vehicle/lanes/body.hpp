// The rigid body: Newton's and Euler's equations, and the two halves of Heun's method.
#pragma once

#include "shared/physics/math/lanes.hpp"
#include "shared/physics/math/rotation.hpp"
#include "shared/physics/vehicle/lanes/model_lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// A body's state, or its rate of change.
struct Motion {
  Vector3<Real> travel_m;  // Since the start of the iteration.
  Quaternion<Real> orientation;
  Vector3<Real> velocity_mps;
  Vector3<Real> spin_radps;
};

/// In the body's axes, about the centre of mass. Each lane holds its own wheel's share.
struct Wrench {
  Vector3<Real> force_n;
  Vector3<Real> torque_nm;
};

inline Wrench operator+(const Wrench& a, const Wrench& b) {
  return {a.force_n + b.force_n, a.torque_nm + b.torque_nm};
}

inline Vector3<Real> wheel_sum(const Vector3<Real>& a) {
  return {wheel_sum(a.x), wheel_sum(a.y), wheel_sum(a.z)};
}

inline Motion rate_of(const ModelLanes& model, Real inverse_mass, const Motion& body,
                      const Axes<Real>& axes, const Wrench& wrench) {
  Vector3<Real> acceleration = to_world(axes, wheel_sum(wrench.force_n) * inverse_mass);
  acceleration.z -= gravity_mps2;
  const Vector3<Real> momentum = scale(to_lanes(model.body.inertia_kgm2), body.spin_radps);
  const Vector3<Real> torque_nm = wheel_sum(wrench.torque_nm) - cross(body.spin_radps, momentum);
  return {body.velocity_mps, rate_of(body.orientation, body.spin_radps), acceleration,
          scale(to_lanes(model.body.inverse_inertia), torque_nm)};
}

inline Motion operator+(const Motion& a, const Motion& b) {
  return {a.travel_m + b.travel_m, a.orientation + b.orientation, a.velocity_mps + b.velocity_mps,
          a.spin_radps + b.spin_radps};
}

inline Motion advanced(const Motion& body, const Motion& rate, float dt_s) {
  // The spin is limited, so the quaternion stays near enough to unit length for one Newton step.
  const Quaternion<Real> turned = body.orientation + rate.orientation * dt_s;
  return {body.travel_m + rate.travel_m * dt_s, turned * (1.5F - 0.5F * dot(turned, turned)),
          body.velocity_mps + rate.velocity_mps * dt_s, body.spin_radps + rate.spin_radps * dt_s};
}

}  // namespace CHICANE_ISA
}  // namespace chicane
