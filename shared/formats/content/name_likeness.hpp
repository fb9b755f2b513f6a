#pragma once

#include <string_view>

namespace chicane {

/// Whether a reader could take one name of a track or a car for the other. It sees through case,
/// spaces, hyphens, underscores, invisible characters, full-width forms, `0` for `o`, `1` and `I`
/// for `l`, and the Cyrillic and Greek letters that pass for Latin ones.
bool look_alike(std::string_view one, std::string_view other);

}  // namespace chicane
