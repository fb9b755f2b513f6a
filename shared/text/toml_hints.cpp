#include "shared/text/toml_hints.hpp"

#include <fmt/format.h>

#include "shared/text/spelling.hpp"
#include "shared/text/text.hpp"

namespace chicane {

/// A name is near if it is a slip of the hand away, or differs only in the unit that ends it.
std::string suggest_key(std::string_view key, const TomlKeys& known) {
  const std::string typed = lower_case(key.substr(0, longest_key));
  const std::string stem = typed.substr(0, typed.rfind('_'));
  std::string_view nearest;
  std::size_t least = std::string_view::npos;
  for (const std::string& name : known) {
    const std::size_t distance = edit_distance(typed, name);
    const bool same_stem = name.starts_with(fmt::format("{}_", stem));
    if (distance < least && (same_stem || distance <= (typed.size() + 2) / 3)) {
      least = distance;
      nearest = name;
    }
  }
  if (!nearest.empty()) {
    return fmt::format("did you mean {}?", nearest);
  }
  return known.empty() ? "expected none here"
                       : fmt::format("expected one of {}", fmt::join(known, ", "));
}

std::string place_of_table(std::string_view path) {
  if (path.empty()) {
    return "at the top, above the first table";
  }
  std::string name;
  for (std::string_view rest = path; !rest.empty();) {
    name += rest.substr(0, rest.find('['));
    rest.remove_prefix(std::min(rest.find(']'), rest.size() - 1) + 1);
  }
  return path.ends_with(']') ? "under [[" + name + "]]" : "under [" + name + "]";
}

}  // namespace chicane
