// What to tell someone whose TOML has a key that is not known.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

namespace chicane {

using TomlKeys = std::set<std::string, std::less<>>;

/// A key is cut to this before it is compared or shown.
inline constexpr std::size_t longest_key = 60;

/// The nearest known name, or else all of them.
std::string suggest_key(std::string_view key, const TomlKeys& known);

/// Where a table's keys go, such as "under [[room]]" for the path "room[2]".
std::string place_of_table(std::string_view path);

}  // namespace chicane
