// Lanes as four plain floats, for any processor. lanes_vector.hpp describes each operation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "shared/physics/math/quad.hpp"
#include "shared/physics/math/scalar.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

inline constexpr std::size_t cars_per_vector = 1;

struct Mask {
  std::array<bool, 4> lanes;
};

struct Real {
  Quad lanes;

  Real() = default;
  Real(float x) : lanes{x, x, x, x} {}
  Real(const Quad& quad) : lanes(quad) {}
};

template <class Operation, class... Operands>
auto each_lane(Operation operation, Operands... operands) {
  return std::array{operation(operands.lanes[0]...), operation(operands.lanes[1]...),
                    operation(operands.lanes[2]...), operation(operands.lanes[3]...)};
}

template <class... PerCar>
Real join(const PerCar&... values) {
  return Real(values...);
}

inline Quad wheels_of(Real x, std::size_t /*car*/) {
  return x.lanes;
}

inline float value_of(Real x, std::size_t /*car*/) {
  return x.lanes[0];
}

template <int A, int B, int C, int D>
Real shuffle(Real x, Real y) {
  const auto pick = [&](int lane) { return (lane < 4 ? x : y).lanes[lane % 4]; };
  return Quad{pick(A), pick(B), pick(C), pick(D)};
}

// clang-format off
inline Real operator+(Real a, Real b) { return each_lane(std::plus{}, a, b); }
inline Real operator-(Real a, Real b) { return each_lane(std::minus{}, a, b); }
inline Real operator*(Real a, Real b) { return each_lane(std::multiplies{}, a, b); }
inline Real operator/(Real a, Real b) { return each_lane(std::divides{}, a, b); }
inline Real operator-(Real a) { return each_lane(std::negate{}, a); }
inline Mask operator<(Real a, Real b) { return {each_lane(std::less{}, a, b)}; }
inline Mask operator>(Real a, Real b) { return b < a; }
inline Mask operator&(Mask a, Mask b) { return {each_lane(std::logical_and{}, a, b)}; }
inline Mask operator|(Mask a, Mask b) { return {each_lane(std::logical_or{}, a, b)}; }
// clang-format on

inline Real select(Mask mask, Real yes, Real no) {
  return each_lane([](bool pick, float x, float y) { return pick ? x : y; }, mask, yes, no);
}

inline Real min(Real a, Real b) {
  return each_lane([](float x, float y) { return min(x, y); }, a, b);
}

inline Real max(Real a, Real b) {
  return each_lane([](float x, float y) { return max(x, y); }, a, b);
}

inline Real abs(Real a) {
  return each_lane([](float x) { return abs(x); }, a);
}

inline Real flip_sign(Real a, Real sign) {
  return each_lane([](float x, float y) { return flip_sign(x, y); }, a, sign);
}

inline Real sqrt(Real a) {
  return each_lane([](float x) { return sqrt(x); }, a);
}

inline std::uint32_t lane_bits(Mask mask) {
  std::uint32_t bits = 0;
  for (std::size_t lane = 0; lane < mask.lanes.size(); ++lane) {
    bits |= static_cast<std::uint32_t>(mask.lanes[lane]) << lane;
  }
  return bits;
}

inline bool any(Mask mask) {
  return lane_bits(mask) != 0;
}

}  // namespace CHICANE_ISA
}  // namespace chicane
