// `Real`: a vector of floats in which each lane is a wheel, and each four lanes are a car.
//
// A value that belongs to the body is repeated in its car's four lanes. The only operations that
// mix lanes stay within one car and fix their order, so no result depends on the vector's width,
// on a car's place in it, or on the other cars there.
#pragma once

#include <array>
#include <cstddef>
#include <tuple>

#include "shared/physics/math/quad.hpp"
#include "shared/physics/math/vector.hpp"

#if defined(CHICANE_SCALAR_LANES)
#include "shared/physics/math/lanes_scalar.hpp"
#elif defined(CHICANE_AVX512_LANES)
#include "shared/physics/math/lanes_avx512.hpp"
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

template <int A, int B, int C, int D>
Real permute(Real x) {
  return shuffle<A, B, C, D>(x, x);
}

/// Turns four values for each wheel into four wheels for each value.
inline std::array<Real, 4> transpose(Real a, Real b, Real c, Real d) {
  const Real front_low = shuffle<0, 4, 1, 5>(a, b);
  const Real front_high = shuffle<2, 6, 3, 7>(a, b);
  const Real rear_low = shuffle<0, 4, 1, 5>(c, d);
  const Real rear_high = shuffle<2, 6, 3, 7>(c, d);
  return {shuffle<0, 1, 4, 5>(front_low, rear_low), shuffle<2, 3, 6, 7>(front_low, rear_low),
          shuffle<0, 1, 4, 5>(front_high, rear_high), shuffle<2, 3, 6, 7>(front_high, rear_high)};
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
  return std::apply([&](auto*... each) { return join(field(*each)...); }, pack);
}

/// Points at a part of each car's thing: `parts_of(cars, [](auto& car) { return car.model; })`.
template <class T, class Part>
auto parts_of(const Pack<T>& pack, Part part) {
  return std::apply([&](auto*... each) { return std::array{part(*each)...}; }, pack);
}

#ifndef CHICANE_AVX512_LANES
/// Takes four Quads in a row from each car, and joins the first ones, the second ones, and so on.
inline std::array<Real, 4> join_rows(const Pack<const std::byte>& rows) {
  const auto join_row = [&](std::size_t row) {
    return gather(rows, [&](const std::byte& first) {
      Quad quad;
      __builtin_memcpy(&quad, &first + row * sizeof(Quad), sizeof(Quad));
      return quad;
    });
  };
  return {join_row(0), join_row(1), join_row(2), join_row(3)};
}
#endif

/// Joins four rows of each car's record, which is all floats, from the row `first` on.
template <class Record>
std::array<Real, 4> gather_rows(const Pack<const Record>& records, std::size_t first) {
  return join_rows(parts_of(records, [&](const Record& record) {
    return reinterpret_cast<const std::byte*>(&record) + first * sizeof(Quad);
  }));
}

/// Joins every field of each car's record.
template <template <class> class Record>
void gather_record(const Pack<const Record<Quad>>& records, Record<Real>& lanes) {
  constexpr std::size_t rows = sizeof(Record<Quad>) / sizeof(Quad);
  static_assert(rows >= 4 && sizeof lanes == rows * sizeof(Real));
  const auto fill_from = [&](std::size_t first) {
    const std::array<Real, 4> four = gather_rows(records, first);
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; ++row) {
      __builtin_memcpy(reinterpret_cast<std::byte*>(&lanes) + (first + row) * sizeof(Real),
                       &four[row], sizeof(Real));
    }
  };
  for (std::size_t first = 0; first + 4 < rows; first += 4) {
    fill_from(first);
  }
  fill_from(rows - 4);
}

}  // namespace CHICANE_ISA
}  // namespace chicane
