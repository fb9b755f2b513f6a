// Servers that share a database may have rooms of the same name. `ROOM@SERVER`, with a server's id,
// is the qualified name of one of them.
#pragma once

#include <string>
#include <string_view>

namespace chicane {

struct RoomName {
  std::string room;    // Empty for a server's first.
  std::string server;  // Empty in a plain name.

  static RoomName parse(std::string_view text) {
    const std::size_t at = text.find('@');
    if (at == std::string_view::npos || at + 1 == text.size()) {
      return {.room = std::string(text)};
    }
    return {std::string(text.substr(0, at)), std::string(text.substr(at + 1))};
  }

  std::string text() const { return server.empty() ? room : room + '@' + server; }
};

}  // namespace chicane
