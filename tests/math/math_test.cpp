#include <bit>
#include <cfenv>
#include <cmath>
#include <fstream>
#include <iterator>
#include <set>
#include <string>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/math/rotation.hpp"
#include "shared/physics/math/simd_path.hpp"

namespace chicane {
namespace {

/// The reference is the C library in long double, whose own error is far below a float's.
template <class Error>
long double worst_over(float low, float high, Error error) {
  constexpr int samples = 100'000;
  long double worst = 0;
  for (int i = 0; i <= samples; ++i) {
    const float x = low + (high - low) * static_cast<float>(i) / samples;
    const long double off = std::abs(error(x));
    worst = off <= worst ? worst : off;
  }
  return worst;
}

TEST_CASE("sine and cosine are within 1e-6 over two turns") {
  CHECK(worst_over(-2 * pi, 2 * pi, [](float x) { return sin(x) - ::sinl(x); }) < 1e-6);
  CHECK(worst_over(-2 * pi, 2 * pi, [](float x) { return cos(x) - ::cosl(x); }) < 1e-6);
}

TEST_CASE("small angles keep their relative precision") {
  CHECK(worst_over(1e-8F, 1e-2F, [](float x) { return sin(x) / ::sinl(x) - 1; }) < 1e-6);
  CHECK(worst_over(1e-8F, 1e-2F, [](float x) { return atan(x) / ::atanl(x) - 1; }) < 1e-6);
}

TEST_CASE("the arctangent is within 1e-6, near and far, and in every quadrant") {
  CHECK(worst_over(-4, 4, [](float x) { return atan(x) - ::atanl(x); }) < 1e-6);
  CHECK(worst_over(-1e6F, 1e6F, [](float x) { return atan(x) - ::atanl(x); }) < 1e-6);
  CHECK(worst_over(-3.14F, 3.14F, [](float angle) {
          const float y = 7 * std::sin(angle);
          const float x = 7 * std::cos(angle);
          return atan2(y, x) - ::atan2l(y, x);
        }) < 1e-6);
  CHECK(atan2(0.0F, 0.0F) == 0);
}

TEST_CASE("the exponential is within a relative 5e-6") {
  CHECK(worst_over(-8, 8, [](float x) { return exp(x) / ::expl(x) - 1; }) < 5e-6);
}

TEST_CASE("min and max of two zeros give the second") {
  CHECK(std::signbit(min(0.0F, -0.0F)));
  CHECK_FALSE(std::signbit(min(-0.0F, 0.0F)));
  CHECK(std::signbit(max(0.0F, -0.0F)));
  CHECK_FALSE(std::signbit(max(-0.0F, 0.0F)));
}

TEST_CASE("a rotation's axes follow Rodrigues' formula") {
  constexpr std::uint64_t seed = 5;
  CAPTURE(seed);
  Random random(seed);
  const auto any_vector = [&] {
    return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3 axis = normalised(any_vector());
    const Vec3 a = any_vector();
    const float angle_rad = random.between(-pi, pi);
    const Vec3 expected = a * std::cos(angle_rad) + cross(axis, a) * std::sin(angle_rad) +
                          axis * (dot(axis, a) * (1 - std::cos(angle_rad)));
    const Axes<float> axes = axes_of(rotation_about(axis, angle_rad));
    CHECK(length(to_world(axes, a) - expected) < 1e-5F);
    CHECK(length(to_local(axes, expected) - a) < 1e-5F);
  }
}

TEST_CASE("a positive yaw turns the nose to the left") {
  const Quat turned = rotation_about({0, 0, 1}, 0.5F);
  CHECK(axes_of(turned).forward.y == doctest::Approx(std::sin(0.5)));
  CHECK(yaw_rad(turned) == doctest::Approx(0.5));
}

TEST_CASE("the float environment rounds to nearest, and gives the host its mode back") {
  volatile float one = 1;
  volatile float three = 3;
  std::fesetround(FE_DOWNWARD);
  volatile float inside = 0;
  {
    const FloatEnvironment environment;
    inside = one / three;
  }
  const volatile float outside = one / three;
  std::fesetround(FE_TONEAREST);
  CHECK(std::bit_cast<std::uint32_t>(float{inside}) == 0x3eaaaaabU);
  CHECK(std::bit_cast<std::uint32_t>(float{outside}) == 0x3eaaaaaaU);
}

TEST_CASE("AVX-512 is the widest path exactly where Linux lists its three extensions") {
  std::ifstream info("/proc/cpuinfo");
  const std::set<std::string> words{std::istream_iterator<std::string>(info), {}};
  const bool has_avx512 =
      words.contains("avx512f") && words.contains("avx512dq") && words.contains("avx512vl");
  CHECK((available_simd_paths().back() == SimdPath::avx512) == has_avx512);
  CHECK(static_cast<bool>(choose_simd_path("avx512")) == has_avx512);
}

TEST_CASE("a code path is chosen by name, and an unknown one is refused with the choices") {
  REQUIRE(choose_simd_path("scalar"));
  CHECK(default_simd_path() == SimdPath::scalar);
  const Status unknown = choose_simd_path("mmx");
  REQUIRE_FALSE(unknown);
  CHECK(unknown.error().message.find("scalar") != std::string::npos);
}

}  // namespace
}  // namespace chicane
