#include "server/http/site.hpp"

#include <algorithm>

#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>

#include "shared/io/url.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

namespace ip = boost::asio::ip;

Ip mapped_ip(const ip::address_v4& address) {
  return ip::make_address_v6(ip::v4_mapped, address).to_bytes();
}

std::optional<Ip> ip_from_digits(const std::string& digits) {
  boost::system::error_code error;
  if (const ip::address_v4 address = ip::make_address_v4(digits, error); !error) {
    return mapped_ip(address);
  }
  const ip::address_v6 address = ip::make_address_v6(digits, error);
  return error ? std::nullopt : std::optional(address.to_bytes());
}

bool is_loopback_ip(const Ip& address) {
  return parse_ip_range("127.0.0.0/8")->contains(address) || ip::address_v6(address).is_loopback();
}

/// Whether it needs no escaping, and so means the same to every browser and proxy.
bool is_plain(const HttpUrl& url) {
  const std::string unreserved = "abcdefghijklmnopqrstuvwxyz0123456789-._~";
  return url.host.find_first_not_of(unreserved + ':') == std::string::npos &&
         lower_case(url.path).find_first_not_of(unreserved + '/') == std::string::npos &&
         url.path.find("//") == std::string::npos && url.path.find("/.") == std::string::npos;
}

}  // namespace

Result<PublicUrl> parse_public_url(std::string_view text) {
  const std::optional<HttpUrl> url = parse_http_url(text.substr(0, text.find_last_not_of('/') + 1));
  if (!url || !is_plain(*url)) {
    return fail("'{}' is no public URL; expected one such as https://race.example.org/league",
                text);
  }
  return PublicUrl{url->scheme + "://" + url->authority, url->path};
}

bool IpRange::contains(const Ip& other) const {
  return ip::network_v6(ip::address_v6(other), bits).network().to_bytes() == first;
}

Result<IpRange> parse_ip_range(std::string_view text) {
  constexpr std::uint16_t mapped_prefix_bits = 96;
  constexpr std::size_t longest_suffix = std::string_view("/128").size();
  const bool is_ipv6 = text.find(':') != std::string_view::npos;
  std::string cidr(text);
  if (cidr.find('/') == std::string::npos) {
    cidr += is_ipv6 ? "/128" : "/32";
  }
  boost::system::error_code error;
  IpRange range;
  if (is_ipv6) {
    const ip::network_v6 network = ip::make_network_v6(cidr, error);
    range = {network.network().to_bytes(), network.prefix_length()};
  } else {
    const ip::network_v4 network = ip::make_network_v4(cidr, error);
    range = {mapped_ip(network.network()), network.prefix_length()};
    range.bits += mapped_prefix_bits;
  }
  // Asio would wrap a huge length round to 0, and a range has no room for a %zone. Either would
  // trust more than was meant.
  if (error || cidr.size() - cidr.find('/') > longest_suffix ||
      cidr.find('%') != std::string::npos) {
    return fail("'{}' is no IP address or range; expected one such as 127.0.0.1 or 10.0.0.0/8",
                text);
  }
  return range;
}

std::optional<Address> forwarded_address(std::string_view hop) {
  const std::string written(trimmed(hop));
  // An IPv6 address without a port has no brackets here, so it is no URL's host.
  const std::optional<Ip> ip = ip_from_digits(host_of(written).value_or(written));
  return ip ? std::optional(Address{*ip}) : std::nullopt;
}

bool Site::trusts(const Address& peer) const {
  return std::ranges::any_of(trusted_proxies,
                             [&](const IpRange& range) { return range.contains(peer.ip); });
}

Address Site::real_address(const Address& peer, std::string_view forwarded_for) const {
  Address real = peer;
  while (trusts(real) && !forwarded_for.empty()) {
    const std::size_t start = forwarded_for.rfind(',') + 1;  // 0 if there is no comma.
    const std::optional<Address> hop = forwarded_address(forwarded_for.substr(start));
    if (!hop) {
      break;
    }
    real = *hop;
    forwarded_for = forwarded_for.substr(0, start == 0 ? 0 : start - 1);
  }
  return real;
}

Status Site::check_host(std::string_view host) const {
  const std::string name = host_of(host).value_or("");
  if (public_url || !is_loopback_ip(listen.ip) || host.empty() || name == "localhost" ||
      name.ends_with(".localhost") || ip_from_digits(name)) {
    return {};
  }
  return fail("this server does not answer to '{}'; expected localhost, or a --public-url", host);
}

Status Site::check_origin(std::string_view origin, std::string_view host) const {
  const std::string given = lower_case(origin);
  const std::string_view scheme = given.starts_with("https:") ? "https" : "http";
  const std::string expected =
      public_url ? public_url->origin : fmt::format("{}://{}", scheme, lower_case(host));
  if (origin.empty() || given == expected) {
    return {};
  }
  return fail("a page from {} may not connect; expected one from {}", origin, expected);
}

}  // namespace chicane
