#include "client/cli/audit/differences.hpp"

#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_differences = 1000;
constexpr std::size_t max_quoted_bytes = 400;  // Enough for a row of any table.

// Below, a null pointer stands for a value that is not there.

std::string quote(const Json* value) {
  if (value == nullptr) {
    return "nothing";
  }
  const std::string text = value->dump(-1, ' ', false, Json::error_handler_t::replace);
  return text.size() > max_quoted_bytes ? text.substr(0, max_quoted_bytes) + "..." : text;
}

const Json* field_of(const Json& object, const std::string& key) {
  const auto found = object.find(key);
  return found == object.end() ? nullptr : &*found;
}

const Json* row_of(const Json& list, std::size_t index) {
  return index < list.size() ? &list[index] : nullptr;
}

std::string field_place(const std::string& place, const std::string& key) {
  return place.empty() ? key : fmt::format("{}, {}", place, key);
}

/// From 1, with the name of whoever belongs there.
std::string row_place(const std::string& place, std::size_t index, const Json* expected) {
  const Json* name = expected == nullptr ? nullptr : field_of(*expected, "name");
  return fmt::format("{} row {}{}", place, index + 1,
                     name == nullptr ? "" : fmt::format(" ({})", quote(name)));
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than `expected`.
void compare(Differences& found, const std::string& place, const Json* served,
             const Json* expected) {
  const bool has_both = served != nullptr && expected != nullptr;
  if (found.size() > max_differences || (has_both && *served == *expected)) {
    return;
  }
  if (has_both && served->is_object() && expected->is_object()) {
    for (const auto& [key, value] : expected->items()) {
      compare(found, field_place(place, key), field_of(*served, key), &value);
    }
    for (const auto& [key, value] : served->items()) {
      if (!expected->contains(key)) {
        compare(found, field_place(place, excerpt(key)), &value, nullptr);
      }
    }
  } else if (has_both && served->is_array() && expected->is_array()) {
    for (std::size_t row = 0; row < std::max(served->size(), expected->size()); ++row) {
      const Json* wanted = row_of(*expected, row);
      compare(found, row_place(place, row, wanted), row_of(*served, row), wanted);
    }
  } else if (found.size() == max_differences) {
    found.emplace_back("more differs than is listed here");
  } else {
    found.push_back(fmt::format("{} is {}; expected {}", place.empty() ? "it" : place,
                                served == nullptr ? "missing" : quote(served), quote(expected)));
  }
}

}  // namespace

void add_differences(Differences& found, const std::string& place, const Json& served,
                     const Json& expected) {
  compare(found, place, &served, &expected);
}

}  // namespace chicane
