// Lanes as AVX-512 registers, of four cars each. lanes_vector.hpp describes each operation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// GCC 12 takes these intrinsics for uninitialised reads (its bug 105593).
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop

#include "shared/physics/math/isa.hpp"
#include "shared/physics/math/quad.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

inline constexpr std::size_t cars_per_vector = 4;

inline __m128 four_floats(const Quad& quad) {
  return _mm_loadu_ps(quad.data());
}

struct Mask {
  __mmask16 lanes;
};

struct Real {
  __m512 lanes;

  Real() = default;
  explicit Real(__m512 floats) : lanes(floats) {}
  Real(float x) : lanes(_mm512_set1_ps(x)) {}
  Real(const Quad& quad) : lanes(_mm512_broadcast_f32x4(four_floats(quad))) {}
};

inline Real join(const Quad& a, const Quad& b, const Quad& c, const Quad& d) {
  const __m512 two = _mm512_insertf32x4(Real(a).lanes, four_floats(b), 1);
  const __m512 three = _mm512_insertf32x4(two, four_floats(c), 2);
  return Real(_mm512_insertf32x4(three, four_floats(d), 3));
}

inline Real join(float a, float b, float c, float d) {
  const __m512 two = _mm512_mask_broadcastss_ps(Real(a).lanes, 0x00f0, _mm_set1_ps(b));
  const __m512 three = _mm512_mask_broadcastss_ps(two, 0x0f00, _mm_set1_ps(c));
  return Real(_mm512_mask_broadcastss_ps(three, 0xf000, _mm_set1_ps(d)));
}

/// Four loads and eight shuffles, where four joins would take sixteen loads and twelve insertions.
inline std::array<Real, 4> join_rows(const std::array<const std::byte*, 4>& rows) {
  constexpr int low_halves = 0b01'00'01'00;
  constexpr int high_halves = 0b11'10'11'10;
  constexpr int even_quads = 0b10'00'10'00;
  constexpr int odd_quads = 0b11'01'11'01;

  const __m512 a = _mm512_loadu_ps(rows[0]);
  const __m512 b = _mm512_loadu_ps(rows[1]);
  const __m512 c = _mm512_loadu_ps(rows[2]);
  const __m512 d = _mm512_loadu_ps(rows[3]);
  const __m512 low_ab = _mm512_shuffle_f32x4(a, b, low_halves);
  const __m512 high_ab = _mm512_shuffle_f32x4(a, b, high_halves);
  const __m512 low_cd = _mm512_shuffle_f32x4(c, d, low_halves);
  const __m512 high_cd = _mm512_shuffle_f32x4(c, d, high_halves);
  return {Real(_mm512_shuffle_f32x4(low_ab, low_cd, even_quads)),
          Real(_mm512_shuffle_f32x4(low_ab, low_cd, odd_quads)),
          Real(_mm512_shuffle_f32x4(high_ab, high_cd, even_quads)),
          Real(_mm512_shuffle_f32x4(high_ab, high_cd, odd_quads))};
}

inline Quad wheels_of(Real x, std::size_t car) {
  switch (car) {
    case 0:
      return __builtin_bit_cast(Quad, _mm512_castps512_ps128(x.lanes));
    case 1:
      return __builtin_bit_cast(Quad, _mm512_extractf32x4_ps(x.lanes, 1));
    case 2:
      return __builtin_bit_cast(Quad, _mm512_extractf32x4_ps(x.lanes, 2));
    default:
      return __builtin_bit_cast(Quad, _mm512_extractf32x4_ps(x.lanes, 3));
  }
}

inline float value_of(Real x, std::size_t car) {
  return wheels_of(x, car)[0];
}

template <int A, int B, int C, int D>
Real shuffle(Real x, Real y) {
  constexpr auto wide = [](int lane, int car) { return (lane < 4 ? lane : lane + 12) + 4 * car; };
  return Real(__builtin_shufflevector(x.lanes, y.lanes, wide(A, 0), wide(B, 0), wide(C, 0),
                                      wide(D, 0), wide(A, 1), wide(B, 1), wide(C, 1), wide(D, 1),
                                      wide(A, 2), wide(B, 2), wide(C, 2), wide(D, 2), wide(A, 3),
                                      wide(B, 3), wide(C, 3), wide(D, 3)));
}

// clang-format off
inline Real operator+(Real a, Real b) { return Real(a.lanes + b.lanes); }
inline Real operator-(Real a, Real b) { return Real(a.lanes - b.lanes); }
inline Real operator*(Real a, Real b) { return Real(a.lanes * b.lanes); }
inline Real operator/(Real a, Real b) { return Real(a.lanes / b.lanes); }
inline Real operator-(Real a) { return Real(-a.lanes); }
inline Mask operator<(Real a, Real b) { return {_mm512_cmp_ps_mask(a.lanes, b.lanes, _CMP_LT_OS)}; }
inline Mask operator>(Real a, Real b) { return b < a; }
inline Mask operator&(Mask a, Mask b) { return {_kand_mask16(a.lanes, b.lanes)}; }
inline Mask operator|(Mask a, Mask b) { return {_kor_mask16(a.lanes, b.lanes)}; }
inline Real min(Real a, Real b) { return Real(_mm512_min_ps(a.lanes, b.lanes)); }
inline Real max(Real a, Real b) { return Real(_mm512_max_ps(a.lanes, b.lanes)); }
inline Real abs(Real x) { return Real(_mm512_abs_ps(x.lanes)); }
inline Real sqrt(Real x) { return Real(_mm512_sqrt_ps(x.lanes)); }
inline std::uint32_t lane_bits(Mask mask) { return mask.lanes; }
inline bool any(Mask mask) { return mask.lanes != 0; }
// clang-format on

inline Real select(Mask mask, Real yes, Real no) {
  return Real(_mm512_mask_blend_ps(mask.lanes, no.lanes, yes.lanes));
}

inline Real flip_sign(Real x, Real sign) {
  constexpr int first_xor_both_others = 0x78;  // The truth table of a ^ (b & c).
  return Real(_mm512_castsi512_ps(
      _mm512_ternarylogic_epi32(_mm512_castps_si512(x.lanes), _mm512_castps_si512(sign.lanes),
                                _mm512_set1_epi32(INT32_MIN), first_xor_both_others)));
}

}  // namespace CHICANE_ISA
}  // namespace chicane
