// `Real`: a vector of floats in which each lane is a wheel, and each four lanes are a car.
//
// A value that belongs to the body is repeated in its car's four lanes. The only operations that
// mix lanes stay within one car and fix their order, so no result depends on the vector's width,
// on a car's place in it, or on the other cars there.
#pragma once

#include <array>

#include "shared/physics/math/quad.hpp"
#include "shared/physics/math/vector.hpp"

#ifdef CHICANE_SCALAR_LANES
#include "shared/physics/math/lanes_scalar.hpp"
#else
#include "shared/physics/math/lanes_vector.hpp"
#endif

namespace chicane {
inline namespace CHICANE_ISA {

inline Real& operator+=(Real& a, Real b) {
  return a = a + b;
}

inline Real& operator-=(Real& a, Real b) {
  return a = a - b;
}

inline Vector2<Real> select(Mask mask, const Vector2<Real>& yes, const Vector2<Real>& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}

/// Like `any`, only for skipping work whose result no lane would select.
inline bool all(Mask mask) {
  return lane_bits(mask) == (1U << (4 * cars_per_vector)) - 1;
}

/// The value at the other wheel of the same axle.
inline Real across(Real x) {
  return permute<1, 0, 3, 2>(x);
}

/// The value at the other axle, on the same side.
inline Real other_axle(Real x) {
  return permute<2, 3, 0, 1>(x);
}

/// The sum over a car's wheels. Addition commutes exactly, so all four lanes agree.
inline Real wheel_sum(Real x) {
  const Real axle = x + across(x);
  return axle + other_axle(axle);
}

/// One thing for each car in a vector.
template <class T>
using Pack = std::array<T*, cars_per_vector>;

/// Reads a float or a Quad from each car: `gather(cars, [](auto& car) { return car.load_n; })`.
template <class T, class Field>
Real gather(const Pack<T>& pack, Field field) {
  if constexpr (cars_per_vector == 1) {
    return join(field(*pack.front()));
  } else {
    return join(field(*pack.front()), field(*pack.back()));
  }
}

}  // namespace CHICANE_ISA
}  // namespace chicane
