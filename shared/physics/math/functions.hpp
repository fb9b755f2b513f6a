// Elementary functions from exactly rounded operations alone, because the C library's bits differ
// between platforms. Each takes a float or a vector of lanes, and gives the same bits for both.
// The polynomials are minimax fits; tests/math holds them to the errors stated here.
#pragma once

#include <concepts>
#include <type_traits>

#include "shared/physics/math/scalar.hpp"

namespace chicane {

/// A float, or a vector of them.
template <class T>
concept FloatLanes = std::same_as<T, float> || requires(T x) { x.lanes; };

inline namespace CHICANE_ISA {

template <class T>
constexpr T clamp(T x, std::type_identity_t<T> low, std::type_identity_t<T> high) {
  return min(max(x, low), high);
}

/// Clamps to the range from -`limit` to `limit`.
template <class T>
constexpr T clamp_magnitude(T x, std::type_identity_t<T> limit) {
  return clamp(x, -limit, limit);
}

/// Clamps to the range from 0 to 1.
template <class T>
constexpr T saturate(T x) {
  return clamp(x, T(0.0F), T(1.0F));
}

template <class T>
constexpr T square(T x) {
  return x * x;
}

template <class T, class Share>
constexpr T lerp(T from, T to, Share share) {
  return from + (to - from) * share;
}

/// Zero in place of a value too small to matter, before it decays into the slow denormal range.
template <FloatLanes T>
T flush_tiny(T x) {
  return select(abs(x) < 1e-9F, T(0.0F), x);
}

/// The distance from the nearest whole number, for |x| under 2^22.
template <FloatLanes T>
T centred_fraction(T x) {
  constexpr float drops_fraction = 0x1.8p23F;
  return x - ((x + drops_fraction) - drops_fraction);
}

/// The sine of an angle from -1/4 to 1/4 of a turn.
template <FloatLanes T>
T sin_of_quarter_turn(T turns) {
  const T t2 = turns * turns;
  const T t4 = t2 * t2;
  const T low = 2 * pi - 41.3416785F * t2;
  const T high = (81.6021544F - 76.5718856F * t2) + 39.6827073F * t4;
  return turns * (low + high * t4);
}

template <FloatLanes T>
T sin_of_turns(T turns) {
  const T within_half = centred_fraction(turns);
  return sin_of_quarter_turn(max(min(within_half, 0.5F - within_half), -0.5F - within_half));
}

template <FloatLanes T>
T cos_of_turns(T turns) {
  return sin_of_quarter_turn(0.25F - abs(centred_fraction(turns)));
}

/// Within 1e-6 for |x| up to 2 pi.
template <FloatLanes T>
T sin(T x_rad) {
  return sin_of_turns(x_rad * (0.5F / pi));
}

/// Within 1e-6 for |x| up to 2 pi.
template <FloatLanes T>
T cos(T x_rad) {
  return cos_of_turns(x_rad * (0.5F / pi));
}

/// The arctangent of a ratio from 0 to 1.
template <FloatLanes T>
T atan_of_unit(T x) {
  const T x2 = x * x;
  const T x4 = x2 * x2;
  const T low = (1.0F - 0.333253948F * x2) + (0.198618563F - 0.133988017F * x2) * x4;
  const T high = (0.0821677975F - 0.0355199121F * x2) + 0.00737401544F * x4;
  return x * (low + high * (x4 * x4));
}

template <FloatLanes T>
T atan_of_positive(T x) {
  const T angle = atan_of_unit(min(x, T(1.0F)) / max(x, T(1.0F)));
  return select(x > 1.0F, pi / 2 - angle, angle);
}

/// Within 1e-6.
template <FloatLanes T>
T atan(T x) {
  return flip_sign(atan_of_positive(abs(x)), x);
}

/// The direction of (x, y), from -pi to pi, within 1e-6. That of (0, 0) is 0.
template <FloatLanes T>
T atan2(T y, T x) {
  const T larger = max(max(abs(x), abs(y)), T(1e-30F));
  const T octant = atan_of_unit(min(abs(x), abs(y)) / larger);
  const T quadrant = select(abs(y) > abs(x), pi / 2 - octant, octant);
  return flip_sign(select(x < 0.0F, pi - quadrant, quadrant), y);
}

/// Within a relative 5e-6 for |x| up to 8, to which it is clamped: a series for a sixteenth of
/// x, squared four times.
template <FloatLanes T>
T exp(T x) {
  const T y = clamp_magnitude(x, 8.0F) * (1.0F / 16);
  const T y2 = y * y;
  const T low = (1.0F + y) + (1.0F / 2 + y * (1.0F / 6)) * y2;
  const T high = (1.0F / 24 + y * (1.0F / 120)) + (1.0F / 720 + y * (1.0F / 5040)) * y2;
  return square(square(square(square(low + high * (y2 * y2)))));
}

/// The same direction, from -pi to pi.
inline float wrap_angle(float angle_rad) {
  return centred_fraction(angle_rad * (0.5F / pi)) * (2 * pi);
}

}  // namespace CHICANE_ISA
}  // namespace chicane
