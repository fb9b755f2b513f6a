#pragma once

#include <array>

namespace chicane {

/// One number for each wheel: front left, front right, rear left, rear right.
using Quad = std::array<float, 4>;

}  // namespace chicane
