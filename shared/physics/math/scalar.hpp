// The exactly rounded operations on one number. lanes.hpp gives the same names to vectors, so
// that a formula is written once for both.
#pragma once

#include <concepts>
#include <type_traits>

#include "shared/physics/math/isa.hpp"

namespace chicane {

inline constexpr float pi = 3.14159265358979F;
inline constexpr float rad_per_deg = pi / 180;

inline namespace CHICANE_ISA {

template <std::floating_point T>
constexpr T select(bool condition, T yes, std::type_identity_t<T> no) {
  return condition ? yes : no;
}

/// Compare and select: the processors' own minimum and maximum disagree on signed zeros.
template <std::floating_point T>
constexpr T min(T a, std::type_identity_t<T> b) {
  return a < b ? a : b;
}

template <std::floating_point T>
constexpr T max(T a, std::type_identity_t<T> b) {
  return a > b ? a : b;
}

template <std::floating_point T>
constexpr T abs(T x) {
  if constexpr (std::same_as<T, float>) {
    return __builtin_fabsf(x);
  } else {
    return __builtin_fabs(x);
  }
}

template <std::floating_point T>
T sqrt(T x) {
  if constexpr (std::same_as<T, float>) {
    return __builtin_sqrtf(x);
  } else {
    return __builtin_sqrt(x);
  }
}

/// `x`, negated if the sign bit of `sign` is set.
inline float flip_sign(float x, float sign) {
  return __builtin_signbit(sign) != 0 ? -x : x;
}

constexpr bool any(bool condition) {
  return condition;
}

}  // namespace CHICANE_ISA
}  // namespace chicane
