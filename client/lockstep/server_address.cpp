#include "client/lockstep/server_address.hpp"

#include <charconv>

#include "shared/crypto/identity.hpp"

namespace chicane {

Result<ServerAddress> parse_server_address(std::string_view text) {
  const auto refuse = [&](std::string_view cause) {
    return fail("'{}' {}; expected HOST:PORT[/ROOM], such as 127.0.0.1:7240 or [::1]:7240/main",
                text, cause);
  };
  if (text.find("://") != std::string_view::npos) {
    return refuse("is a URL");
  }
  const std::string_view place = text.substr(0, text.find('/'));
  const std::size_t colon = place.rfind(':');
  if (colon == std::string_view::npos || place.ends_with(']')) {
    return refuse("has no port");
  }

  std::string_view host = place.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find_first_of(":[]") != std::string_view::npos) {
    return refuse("needs brackets round an IPv6 address");
  }
  if (host.empty()) {
    return refuse("has no host");
  }

  ServerAddress address{.host = std::string(host)};
  const char* end = place.data() + place.size();
  const auto [stop, error] = std::from_chars(place.data() + colon + 1, end, address.port);
  if (error != std::errc{} || stop != end || address.port == 0) {
    return refuse("has no port from 1 to 65535");
  }
  if (place.size() < text.size()) {
    address.room = text.substr(place.size() + 1);
  }
  if (address.room.size() > max_name_bytes) {
    return refuse("has too long a name for a room");
  }
  return address;
}

}  // namespace chicane
