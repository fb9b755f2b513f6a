// Vectors in the plane and in space. The axes are x forward, y left and z up.
#pragma once

#include <type_traits>

#include "shared/physics/math/functions.hpp"

namespace chicane {

template <class T>
struct Vector2 {
  T x;
  T y;
};

template <class T>
struct Vector3 {
  T x;
  T y;
  T z;
};

using Vec2 = Vector2<float>;
using Vec3 = Vector3<float>;

/// A place in the world. A float 3 km from the origin could not move slower than 3 cm/s.
using Position = Vector3<double>;

inline namespace CHICANE_ISA {

template <class T>
constexpr Vector2<T> operator+(Vector2<T> a, Vector2<T> b) {
  return {a.x + b.x, a.y + b.y};
}

template <class T>
constexpr Vector2<T> operator-(Vector2<T> a, Vector2<T> b) {
  return {a.x - b.x, a.y - b.y};
}

template <class T>
constexpr Vector2<T> operator*(Vector2<T> a, std::type_identity_t<T> factor) {
  return {a.x * factor, a.y * factor};
}

template <class T>
constexpr T dot(Vector2<T> a, Vector2<T> b) {
  return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points to the left of `a`.
template <class T>
constexpr T cross(Vector2<T> a, Vector2<T> b) {
  return a.x * b.y - a.y * b.x;
}

template <class T>
constexpr Vector2<T> left_of(Vector2<T> a) {
  return {-a.y, a.x};
}

template <class T>
constexpr Vector3<T> operator+(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
constexpr Vector3<T> operator-(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
constexpr Vector3<T> operator-(const Vector3<T>& a) {
  return {-a.x, -a.y, -a.z};
}

template <class T>
constexpr Vector3<T> operator*(const Vector3<T>& a, std::type_identity_t<T> factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}

/// The product of each pair of components.
template <class T>
constexpr Vector3<T> scale(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T>
constexpr T dot(const Vector3<T>& a, const Vector3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vector3<T> cross(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The part of `a` that is at right angles to the unit vector `normal`.
template <class T>
constexpr Vector3<T> flatten(const Vector3<T>& a, const Vector3<T>& normal) {
  return a - normal * dot(a, normal);
}

/// Clamps each component to the range from -`limit` to `limit`.
template <class T>
constexpr Vector3<T> clamp_each(const Vector3<T>& a, std::type_identity_t<T> limit) {
  return {clamp_magnitude(a.x, limit), clamp_magnitude(a.y, limit), clamp_magnitude(a.z, limit)};
}

/// The view from above.
template <class T>
constexpr Vector2<T> plan(const Vector3<T>& a) {
  return {a.x, a.y};
}

template <class Vector>
auto length(const Vector& a) {
  return sqrt(dot(a, a));
}

/// The unit vector along `a`. A zero vector stays zero.
template <class Vector>
Vector normalised(const Vector& a) {
  return a * (1.0F / max(length(a), 1e-12F));
}

template <class To, class From>
constexpr Vector3<To> vector_cast(const Vector3<From>& a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

/// The vector between two places that are near each other.
constexpr Vec3 displacement(const Position& from, const Position& to) {
  return vector_cast<float>(to - from);
}

constexpr Position displaced(const Position& from, const Vec3& by) {
  return from + vector_cast<double>(by);
}

}  // namespace CHICANE_ISA
}  // namespace chicane
