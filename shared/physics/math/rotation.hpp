// Rotations: unit quaternions to store and integrate them, and their axes to apply them.
#pragma once

#include "shared/physics/math/vector.hpp"

namespace chicane {

template <class T>
struct Quaternion {
  T w;
  T x;
  T y;
  T z;
};

using Quat = Quaternion<float>;

/// A body's axes, as the world sees them.
template <class T>
struct Axes {
  Vector3<T> forward;
  Vector3<T> left;
  Vector3<T> up;
};

inline namespace CHICANE_ISA {

template <class T>
constexpr Quaternion<T> operator+(const Quaternion<T>& a, const Quaternion<T>& b) {
  return {a.w + b.w, a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
constexpr Quaternion<T> operator*(const Quaternion<T>& a, std::type_identity_t<T> factor) {
  return {a.w * factor, a.x * factor, a.y * factor, a.z * factor};
}

/// The rotation `b`, then the rotation `a`.
template <class T>
constexpr Quaternion<T> operator*(const Quaternion<T>& a, const Quaternion<T>& b) {
  return {
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

template <class T>
constexpr T dot(const Quaternion<T>& a, const Quaternion<T>& b) {
  return (a.w * b.w + a.x * b.x) + (a.y * b.y + a.z * b.z);
}

/// How fast `q` changes while the body spins at `spin_radps` about its own axes.
template <class T>
constexpr Quaternion<T> rate_of(const Quaternion<T>& q, const Vector3<T>& spin_radps) {
  const Vector3<T> half = spin_radps * 0.5F;
  return {-(q.x * half.x + q.y * half.y + q.z * half.z), q.w * half.x + q.y * half.z - q.z * half.y,
          q.w * half.y + q.z * half.x - q.x * half.z, q.w * half.z + q.x * half.y - q.y * half.x};
}

template <class T>
constexpr Axes<T> axes_of(const Quaternion<T>& q) {
  const Vector3<T> twice{q.x + q.x, q.y + q.y, q.z + q.z};
  const Vector3<T> w = twice * q.w;
  const T xx = q.x * twice.x;
  const T yy = q.y * twice.y;
  const T zz = q.z * twice.z;
  const T xy = q.x * twice.y;
  const T xz = q.x * twice.z;
  const T yz = q.y * twice.z;
  return {.forward = {1.0F - (yy + zz), xy + w.z, xz - w.y},
          .left = {xy - w.z, 1.0F - (xx + zz), yz + w.x},
          .up = {xz + w.y, yz - w.x, 1.0F - (xx + yy)}};
}

template <class T>
constexpr Vector3<T> to_world(const Axes<T>& axes, const Vector3<T>& local) {
  return axes.forward * local.x + axes.left * local.y + axes.up * local.z;
}

template <class T>
constexpr Vector3<T> to_local(const Axes<T>& axes, const Vector3<T>& world) {
  return {dot(axes.forward, world), dot(axes.left, world), dot(axes.up, world)};
}

inline Quat rotation_about(const Vec3& unit_axis, float angle_rad) {
  const Vec3 part = unit_axis * sin(angle_rad / 2);
  return normalised(Quat{cos(angle_rad / 2), part.x, part.y, part.z});
}

/// The shortest rotation from one unit vector to another that is not its opposite.
inline Quat rotation_between(const Vec3& from, const Vec3& to) {
  const Vec3 axis = cross(from, to);
  return normalised(Quat{1 + dot(from, to), axis.x, axis.y, axis.z});
}

/// Where the nose points, seen from above: 0 along x, and positive to the left.
inline float yaw_rad(const Quat& orientation) {
  const Vec3 forward = axes_of(orientation).forward;
  return atan2(forward.y, forward.x);
}

}  // namespace CHICANE_ISA
}  // namespace chicane
