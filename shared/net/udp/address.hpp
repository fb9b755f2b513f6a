#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "shared/base/bytes.hpp"

namespace chicane {

/// An IPv4 address is held in its IPv6-mapped form.
using Ip = std::array<std::uint8_t, 16>;

/// Where a datagram comes from or goes to.
struct Address {
  Ip ip{};
  std::uint32_t scope = 0;  // The interface of a link-local IPv6 address.
  std::uint16_t port = 0;

  bool operator==(const Address&) const = default;
};

struct Datagram {
  Address address;
  Bytes bytes;
};

/// What limits and bans apply to: an IPv4 address, or the first half of an IPv6 one, since every
/// subscriber has all of the second half to choose from.
Ip origin_of(const Address& address);

/// `192.0.2.7` or `2001:db8:0:1::`.
std::string format_origin(const Address& address);

}  // namespace chicane
