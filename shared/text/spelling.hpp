#pragma once

#include <cstddef>
#include <string_view>

namespace chicane {

/// How many slips of the hand lie between two words: a letter added, dropped, changed, or swapped
/// with the next. It costs the product of their lengths.
std::size_t edit_distance(std::string_view typed, std::string_view known);

}  // namespace chicane
