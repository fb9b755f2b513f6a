// How the outside reaches the server: under which URL, and through which proxies.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

struct PublicUrl {
  std::string origin;  // As a browser writes it: `https://race.example.org`.
  std::string prefix;  // `/league`, or empty.

  std::string text() const { return origin + prefix + '/'; }
};

Result<PublicUrl> parse_public_url(std::string_view text);

struct IpRange {
  Ip first{};
  std::uint16_t bits = 128;  // Of the IPv6-mapped form.

  bool contains(const Ip& other) const;
};

/// `192.0.2.7`, `10.0.0.0/8` or `fd00::/8`.
Result<IpRange> parse_ip_range(std::string_view text);

/// One hop of X-Forwarded-For, without its port.
std::optional<Address> forwarded_address(std::string_view hop);

struct Site {
  Address listen;  // Port 0 picks a free one.
  std::optional<PublicUrl> public_url;
  std::vector<IpRange> trusted_proxies;

  bool trusts(const Address& peer) const;
  /// The rightmost hop of X-Forwarded-For that is no trusted proxy, if `peer` is one.
  Address real_address(const Address& peer, std::string_view forwarded_for) const;

  /// Any web page can point its own name at 127.0.0.1. So a server that only this machine should
  /// reach answers to `localhost` and to addresses in digits, and to no other name.
  Status check_host(std::string_view host) const;
  /// Whether a page from `origin` may open a WebSocket. Only a browser sends an origin.
  Status check_origin(std::string_view origin, std::string_view host) const;
};

}  // namespace chicane
