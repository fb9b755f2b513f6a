// Limits for TOML and JSON. They are checked before parsing, because both libraries recurse through
// what is nested, and spend far more than a byte on each value.
#pragma once

#include <cstddef>
#include <string_view>

#include "shared/base/result.hpp"

namespace chicane {

/// Of brackets, and of the dots in one key.
inline constexpr int max_text_nesting = 32;

/// Numbers, texts, lists and tables alike.
inline constexpr std::size_t max_text_values = 2'000'000;

/// An error names the line.
Status check_structure_limits(std::string_view text);

}  // namespace chicane
