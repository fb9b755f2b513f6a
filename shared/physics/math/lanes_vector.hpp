// Lanes as the compiler's vector types: SSE2, AVX2, NEON or WebAssembly SIMD. See lanes.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "shared/physics/math/isa.hpp"
#include "shared/physics/math/quad.hpp"

#if defined(CHICANE_AVX2_LANES)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#else
#error "This target has no vector path. Define CHICANE_SCALAR_LANES."
#endif

namespace chicane {
inline namespace CHICANE_ISA {

#ifdef CHICANE_AVX2_LANES
inline constexpr std::size_t cars_per_vector = 2;
#else
inline constexpr std::size_t cars_per_vector = 1;
#endif

using FourFloats = float __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16 * cars_per_vector)));
using Words = std::int32_t __attribute__((vector_size(16 * cars_per_vector)));

inline FourFloats four_floats(float x) {
  return FourFloats{x, x, x, x};
}

inline FourFloats four_floats(const Quad& quad) {
  FourFloats floats;
  __builtin_memcpy(&floats, &quad, sizeof floats);
  return floats;
}

struct Mask {
  Words lanes;
};

struct Real {
  Floats lanes;

  Real() = default;
  explicit Real(Floats floats) : lanes(floats) {}
#ifdef CHICANE_AVX2_LANES
  Real(float x) : lanes(_mm256_set1_ps(x)) {}
  Real(const Quad& quad) : lanes(_mm256_broadcast_ps(reinterpret_cast<const __m128*>(&quad))) {}
#else
  Real(float x) : lanes(four_floats(x)) {}
  Real(const Quad& quad) : lanes(four_floats(quad)) {}
#endif
};

/// Takes a float or a Quad for each car.
template <class... PerCar>
Real join(const PerCar&... values) {
#ifdef CHICANE_AVX2_LANES
  return Real(_mm256_setr_m128(four_floats(values)...));
#else
  return Real(four_floats(values)...);
#endif
}

/// The four lanes of one car.
inline Quad wheels_of(Real x, std::size_t car) {
  constexpr int last = 4 * (cars_per_vector - 1);
  const FourFloats floats =
      car == 0 ? __builtin_shufflevector(x.lanes, x.lanes, 0, 1, 2, 3)
               : __builtin_shufflevector(x.lanes, x.lanes, last, last + 1, last + 2, last + 3);
  return __builtin_bit_cast(Quad, floats);
}

/// A value of one car's body.
inline float value_of(Real x, std::size_t car) {
  return car == 0 ? x.lanes[0] : x.lanes[4 * (cars_per_vector - 1)];
}

/// Picks from each car's lanes of `x` (0 to 3) and of `y` (4 to 7).
template <int A, int B, int C, int D>
Real shuffle(Real x, Real y) {
#ifdef CHICANE_AVX2_LANES
  constexpr auto wide = [](int lane, int car) { return (lane < 4 ? lane : lane + 4) + 4 * car; };
  return Real(__builtin_shufflevector(x.lanes, y.lanes, wide(A, 0), wide(B, 0), wide(C, 0),
                                      wide(D, 0), wide(A, 1), wide(B, 1), wide(C, 1), wide(D, 1)));
#else
  return Real(__builtin_shufflevector(x.lanes, y.lanes, A, B, C, D));
#endif
}

// clang-format off
inline Real operator+(Real a, Real b) { return Real(a.lanes + b.lanes); }
inline Real operator-(Real a, Real b) { return Real(a.lanes - b.lanes); }
inline Real operator*(Real a, Real b) { return Real(a.lanes * b.lanes); }
inline Real operator/(Real a, Real b) { return Real(a.lanes / b.lanes); }
inline Real operator-(Real a) { return Real(-a.lanes); }
inline Mask operator<(Real a, Real b) { return {a.lanes < b.lanes}; }
inline Mask operator>(Real a, Real b) { return {a.lanes > b.lanes}; }
inline Mask operator&(Mask a, Mask b) { return {a.lanes & b.lanes}; }
inline Mask operator|(Mask a, Mask b) { return {a.lanes | b.lanes}; }
// clang-format on

inline Words bits_of(Real x) {
  return __builtin_bit_cast(Words, x.lanes);
}

inline Real from_bits(Words bits) {
  return Real(__builtin_bit_cast(Floats, bits));
}

inline Real select(Mask mask, Real yes, Real no) {
  return Real(mask.lanes ? yes.lanes : no.lanes);
}

// The minimum and maximum of x86 are exactly these selects. Those of other processors are not.
inline Real min(Real a, Real b) {
#if defined(CHICANE_AVX2_LANES)
  return Real(_mm256_min_ps(a.lanes, b.lanes));
#elif defined(__SSE2__)
  return Real(_mm_min_ps(a.lanes, b.lanes));
#else
  return select(a < b, a, b);
#endif
}

inline Real max(Real a, Real b) {
#if defined(CHICANE_AVX2_LANES)
  return Real(_mm256_max_ps(a.lanes, b.lanes));
#elif defined(__SSE2__)
  return Real(_mm_max_ps(a.lanes, b.lanes));
#else
  return select(a > b, a, b);
#endif
}

inline Real abs(Real x) {
  return from_bits(bits_of(x) & INT32_MAX);
}

inline Real flip_sign(Real x, Real sign) {
  return from_bits(bits_of(x) ^ (bits_of(sign) & INT32_MIN));
}

inline Real sqrt(Real x) {
#if defined(CHICANE_AVX2_LANES)
  return Real(_mm256_sqrt_ps(x.lanes));
#elif defined(__SSE2__)
  return Real(_mm_sqrt_ps(x.lanes));
#elif defined(__aarch64__)
  return Real(vsqrtq_f32(x.lanes));
#else
  return from_bits(wasm_f32x4_sqrt(bits_of(x)));
#endif
}

/// A bit for each lane, four to a car.
inline std::uint32_t lane_bits(Mask mask) {
#if defined(CHICANE_AVX2_LANES)
  return _mm256_movemask_ps(from_bits(mask.lanes).lanes);
#elif defined(__SSE2__)
  return _mm_movemask_ps(from_bits(mask.lanes).lanes);
#else
  const Words bits = mask.lanes & Words{1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/// Only for skipping work whose result no lane would select.
inline bool any(Mask mask) {
  return lane_bits(mask) != 0;
}

}  // namespace CHICANE_ISA
}  // namespace chicane
