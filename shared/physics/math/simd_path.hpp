// Which compilation of the vector code runs. All give the same bits.
#pragma once

#include <span>
#include <string_view>

#include "shared/base/result.hpp"

namespace chicane {

enum class SimdPath { scalar, sse2, avx2, avx512, neon, wasm };

std::string_view name_of(SimdPath path);

/// The paths that this machine can run, from the slowest to the fastest.
std::span<const SimdPath> available_simd_paths();

/// The path that new worlds take: the fastest, unless another was chosen.
SimdPath default_simd_path();

/// Makes the named path the default. Call it before starting any thread.
Status choose_simd_path(std::string_view name);

}  // namespace chicane
