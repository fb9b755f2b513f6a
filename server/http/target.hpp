// The parts of a request that name what it asks for (RFC 9112, section 3.2).
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/http/message.hpp"

namespace chicane {

struct Target {
  std::optional<std::string> authority;  // Of an absolute target. It takes the place of Host.
  std::string path;                      // Decoded.
  HttpFields query;                      // Decoded. Of a repeated name, the last.
};

/// Reads `/a%20b?c=d` or `http://host/a%20b?c=d`. An error is the text of a 400.
Result<Target> read_target(std::string_view text);

/// Removes and returns what stands before the separator, and removes the separator.
std::string_view take_before(char separator, std::string_view& text);

}  // namespace chicane
