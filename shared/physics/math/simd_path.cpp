#include "shared/physics/math/simd_path.hpp"

#include <array>
#include <string>

namespace chicane {
namespace {

SimdPath& chosen_path() {
  static SimdPath path = available_simd_paths().back();
  return path;
}

}  // namespace

std::string_view name_of(SimdPath path) {
  constexpr std::array<std::string_view, 6> names{"scalar", "sse2", "avx2",
                                                  "avx512", "neon", "wasm"};
  return names[static_cast<std::size_t>(path)];
}

std::span<const SimdPath> available_simd_paths() {
#if defined(__x86_64__)
  static constexpr std::array paths{SimdPath::scalar, SimdPath::sse2, SimdPath::avx2,
                                    SimdPath::avx512};
  if (!__builtin_cpu_supports("avx2")) {
    return std::span(paths).first(2);
  }
  // These also ask whether the operating system saves the wide registers.
  if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512dq") ||
      !__builtin_cpu_supports("avx512vl")) {
    return std::span(paths).first(3);
  }
#elif defined(__aarch64__)
  static constexpr std::array paths{SimdPath::scalar, SimdPath::neon};
#elif defined(__wasm_simd128__)
  static constexpr std::array paths{SimdPath::scalar, SimdPath::wasm};
#else
  static constexpr std::array paths{SimdPath::scalar};
#endif
  return paths;
}

SimdPath default_simd_path() {
  return chosen_path();
}

Status choose_simd_path(std::string_view name) {
  std::string choices;
  for (const SimdPath path : available_simd_paths()) {
    if (name_of(path) == name) {
      chosen_path() = path;
      return {};
    }
    choices += choices.empty() ? "" : ", ";
    choices += name_of(path);
  }
  return fail("this machine has no code path '{}'; expected one of {}", name, choices);
}

}  // namespace chicane
