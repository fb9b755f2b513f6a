#pragma once

#include <cstdint>

namespace chicane {

/// A hash of the simulation's operations and functions over a fixed sweep of operands. It reaches
/// corners that a replay seldom does: denormals, signed zeros and large arguments.
std::uint64_t arithmetic_hash();

}  // namespace chicane
