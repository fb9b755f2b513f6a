// What TOML and JSON must pass before they are parsed. There are limits, because both libraries
// recurse through what is nested, and spend far more than a byte on each value.
#pragma once

#include <cstddef>
#include <string>

#include "shared/base/result.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {

/// Of brackets, and of the dots in one key.
inline constexpr int max_text_nesting = 32;

/// Numbers, texts, lists and tables alike.
inline constexpr std::size_t max_text_values = 2'000'000;

/// The text for the parser: within the limits, and all UTF-8, since the stray bytes in its comments
/// are blanked. An error names the line.
Result<std::string> screen_structured_text(const TextFile& file);

}  // namespace chicane
