#include "server/fleet/addresses.hpp"

#include <array>
#include <charconv>
#include <memory>

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include "shared/io/network.hpp"
#include "shared/io/url.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

std::optional<std::string> outward_ip(int family) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) {
    return std::nullopt;
  }
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> interfaces(first, freeifaddrs);
  for (const ifaddrs* one = first; one != nullptr; one = one->ifa_next) {
    const bool leads_out = (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!leads_out || one->ifa_addr == nullptr || one->ifa_addr->sa_family != family) {
      continue;
    }
    std::array<char, NI_MAXHOST> digits{};
    const socklen_t size = family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
    getnameinfo(one->ifa_addr, size, digits.data(), digits.size(), nullptr, 0, NI_NUMERICHOST);
    std::string ip = digits.data();
    const bool is_link_local = ip.starts_with("169.254.") || ip.starts_with("fe80:");
    if (!ip.empty() && !is_link_local) {
      return ip;
    }
  }
  return std::nullopt;
}

}  // namespace

Status check_advertised_address(const std::string& text) {
  if (text.empty()) {
    return {};
  }
  std::uint16_t port = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + (text.rfind(':') + 1), end, port);
  const std::string host = host_of(text).value_or("");
  if (host.empty() || host == text || error != std::errc() || stop != end || port == 0) {
    return fail("{} is no address; expected HOST:PORT, such as race.example.org:7240 or [::1]:7240",
                excerpt(text));
  }
  if (host == "0.0.0.0" || host == "::") {
    return fail("{} stands for any address; expected one that others can reach", excerpt(text));
  }
  return {};
}

std::string host_and_port(const std::string& host, int port) {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::string advertised_address(const std::string& given, const Address& bound) {
  if (!given.empty()) {
    return given;
  }
  std::string text = format_address(bound);
  const bool is_any_ipv6 = text.starts_with("[::]:");
  if (!is_any_ipv6 && !text.starts_with("0.0.0.0:")) {
    return text;
  }
  if (const std::optional<std::string> ip = outward_ip(AF_INET)) {
    return fmt::format("{}:{}", *ip, bound.port);
  }
  const std::optional<std::string> ip = is_any_ipv6 ? outward_ip(AF_INET6) : std::nullopt;
  return ip ? fmt::format("[{}]:{}", *ip, bound.port) : fmt::format("127.0.0.1:{}", bound.port);
}

}  // namespace chicane
