#include "shared/tools/selftest/arithmetic.hpp"

#include <bit>
#include <initializer_list>

#include "shared/base/random.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/math/functions.hpp"

namespace chicane {
namespace {

constexpr int operands_per_scale = 256;

/// SplitMix64's step is one to one, so no single result can change without changing the hash.
void fold(std::uint64_t& hash, std::initializer_list<double> results) {
  for (const double result : results) {
    hash = Random(hash ^ std::bit_cast<std::uint64_t>(result)).next();
  }
}

/// No result is NaN, whose bits differ between machines.
void fold_operations(std::uint64_t& hash, float a, float b) {
  const float divisor = b == 0 ? 1 : b;
  fold(hash, {a + b, a - b, a * b, a * b + a, a / divisor, sqrt(abs(a))});
  fold(hash, {min(a, b), max(a, b), flip_sign(a, b), flush_tiny(a)});

  const double wide = static_cast<double>(a) / divisor;
  fold(hash, {wide, wide * wide + a, sqrt(abs(wide)), static_cast<float>(wide)});
  fold(hash, {sin(a), cos(a), atan(a), atan2(a, b), exp(a), wrap_angle(a)});
}

}  // namespace

std::uint64_t arithmetic_hash() {
  const FloatEnvironment environment;
  // Volatile, so that this machine does the sums, and not the compiler.
  const volatile std::uint64_t seed = 1;
  Random random(seed);
  std::uint64_t hash = 0;
  for (const float scale : {0.0F, 0x1p-140F, 0x1p-126F, 0x1p-64F, 0x1p-8F, 1.0F, 8.0F, 0x1p16F}) {
    for (int i = 0; i < operands_per_scale; ++i) {
      const float a = scale * random.between(-1, 1);
      const float b = scale * random.between(-1, 1);
      fold_operations(hash, a, b);
    }
  }
  return hash;
}

}  // namespace chicane
