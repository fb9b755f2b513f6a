#include "server/http/site.hpp"

#include <algorithm>
#include <charconv>

#include <arpa/inet.h>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr int ipv6_bits = 128;
constexpr int ipv4_bits = 32;

std::optional<int> whole_number_up_to(int most, std::string_view text) {
  int number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool valid =
      error == std::errc() && stop == std::to_address(text.end()) && number >= 0 && number <= most;
  return valid ? std::optional(number) : std::nullopt;
}

std::optional<Ip> ip_from_digits(std::string_view digits) {
  const bool is_ipv6 = digits.find(':') != std::string_view::npos;
  const std::string text = fmt::format("{}{}", is_ipv6 ? "" : "::ffff:", digits);
  Ip ip{};
  const bool valid = (is_ipv6 || digits.find('.') != std::string_view::npos) &&
                     inet_pton(AF_INET6, text.c_str(), ip.data()) == 1;
  return valid ? std::optional(ip) : std::nullopt;
}

/// Of `name:80` or `[::1]:80`, the name or the address.
std::string_view without_port(std::string_view host) {
  if (host.starts_with('[')) {
    return host.substr(1, host.find(']') - 1);
  }
  return std::ranges::count(host, ':') == 1 ? host.substr(0, host.find(':')) : host;
}

bool is_loopback_ip(const Ip& ip) {
  return parse_ip_range("127.0.0.0/8")->contains(ip) || ip == ip_from_digits("::1");
}

bool is_url_host(std::string_view host) {
  const std::string_view name = without_port(host);
  const bool bracketed = host.starts_with('[');
  const std::string_view port =
      host.substr(std::min(host.size(), name.size() + (bracketed ? 2 : 0)));
  constexpr std::string_view in_names = "abcdefghijklmnopqrstuvwxyz0123456789-._";
  const bool valid_name = bracketed ? ip_from_digits(name).has_value()
                                    : name.find_first_not_of(in_names) == std::string_view::npos;
  return valid_name && !name.empty() && bracketed == (host.find(']') != std::string_view::npos) &&
         (port.empty() || (port.starts_with(':') && whole_number_up_to(65535, port.substr(1))));
}

bool is_url_prefix(std::string_view prefix) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-._~/";
  return lower_case(prefix).find_first_not_of(allowed) == std::string::npos &&
         prefix.find("//") == std::string_view::npos && prefix.find("/.") == std::string_view::npos;
}

}  // namespace

Result<PublicUrl> parse_public_url(std::string_view text) {
  const std::size_t scheme_end = std::min(text.find("://"), text.size());
  const std::string scheme = lower_case(text.substr(0, scheme_end));
  std::string_view rest = text.substr(std::min(scheme_end + 3, text.size()));
  rest = rest.substr(0, rest.find_last_not_of('/') + 1);
  std::string host = lower_case(rest.substr(0, rest.find('/')));
  const std::string_view prefix = rest.substr(host.size());
  if ((scheme != "http" && scheme != "https") || !is_url_host(host) || !is_url_prefix(prefix)) {
    return fail("'{}' is no public URL; expected one such as https://race.example.org/league",
                text);
  }
  if (host.ends_with(scheme == "http" ? ":80" : ":443")) {
    host.erase(host.rfind(':'));
  }
  return PublicUrl{scheme + "://" + host, std::string(prefix)};
}

bool IpRange::contains(const Ip& other) const {
  for (int bit = 0; bit < bits; ++bit) {
    if (((ip[bit / 8] ^ other[bit / 8]) & (0x80 >> bit % 8)) != 0) {
      return false;
    }
  }
  return true;
}

Result<IpRange> parse_ip_range(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find('/'));
  const int width = digits.find(':') == std::string_view::npos ? ipv4_bits : ipv6_bits;
  const std::optional<Ip> ip = ip_from_digits(digits);
  const std::optional<int> bits =
      digits == text ? width : whole_number_up_to(width, text.substr(digits.size() + 1));
  if (!ip || !bits) {
    return fail("'{}' is no IP address or range; expected one such as 127.0.0.1 or 10.0.0.0/8",
                text);
  }
  return IpRange{*ip, ipv6_bits - width + *bits};
}

bool Site::trusts(const Address& peer) const {
  return std::ranges::any_of(trusted_proxies,
                             [&](const IpRange& range) { return range.contains(peer.ip); });
}

Address Site::real_address(const Address& peer, std::string_view forwarded_for) const {
  Address real = peer;
  while (trusts(real) && !forwarded_for.empty()) {
    const std::size_t start = forwarded_for.rfind(',') + 1;  // 0 if there is no comma.
    const auto hop = ip_from_digits(without_port(trimmed(forwarded_for.substr(start))));
    if (!hop) {
      break;
    }
    real = {*hop};
    forwarded_for = forwarded_for.substr(0, start == 0 ? 0 : start - 1);
  }
  return real;
}

Status Site::check_host(std::string_view host) const {
  const std::string name = lower_case(without_port(host));
  if (public_url || !is_loopback_ip(listen.ip) || name.empty() || name == "localhost" ||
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
