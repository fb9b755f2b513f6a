#pragma once

#include <cstdlib>

#include "shared/physics/math/simd_path.hpp"

namespace chicane {

/// Takes the code path that CHICANE_SIMD names, if it is set. Call it before making any world.
inline Status apply_simd_variable() {
  const char* name = std::getenv("CHICANE_SIMD");  // NOLINT(concurrency-mt-unsafe): no thread yet.
  if (name == nullptr || *name == '\0') {
    return {};
  }
  return within("CHICANE_SIMD", choose_simd_path(name));
}

}  // namespace chicane
