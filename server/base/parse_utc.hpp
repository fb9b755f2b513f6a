#pragma once

#include <iomanip>
#include <optional>
#include <sstream>

#include "shared/base/utc.hpp"

namespace chicane {

/// Takes only what `format_utc` writes, and gives the time since 1970.
inline std::optional<std::chrono::seconds> parse_utc(const std::string& text) {
  std::tm calendar{};
  std::istringstream(text) >> std::get_time(&calendar, "%Y-%m-%dT%H:%M:%SZ");
  const std::chrono::seconds time(timegm(&calendar));
  return format_utc(time) == text ? std::optional(time) : std::nullopt;
}

}  // namespace chicane
