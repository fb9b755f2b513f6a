#include "server/http/target.hpp"

#include <algorithm>
#include <charconv>

#include <arpa/inet.h>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Refuses NUL, which would cut the text short in a file's name or a database.
std::optional<std::string> percent_decoded(std::string_view text, char plus) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      decoded += text[i] == '+' ? plus : text[i];
      continue;
    }
    const std::string_view digits = text.substr(i + 1, 2);
    std::uint8_t byte = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
    if (read.ptr - digits.data() != 2 || byte == 0) {
      return std::nullopt;
    }
    decoded += static_cast<char>(byte);
    i += 2;
  }
  return decoded;
}

bool is_ipv6_literal(std::string_view host) {
  in6_addr ip{};
  return host.starts_with('[') && host.ends_with(']') &&
         inet_pton(AF_INET6, std::string(host.substr(1, host.size() - 2)).c_str(), &ip) == 1;
}

/// IPv4 addresses are among these.
bool is_registered_name(std::string_view host) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-._~!$&'()*+,;=%";
  return !host.empty() && lower_case(host).find_first_not_of(allowed) == std::string::npos &&
         percent_decoded(host, '+');
}

/// Removes `http://host` from the front, and returns the host. Nothing if the text starts
/// otherwise.
std::optional<std::string> take_authority(std::string_view& text) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (lower_case(text.substr(0, scheme.size())) == scheme) {
      text.remove_prefix(scheme.size());
      const std::string_view authority = text.substr(0, text.find_first_of("/?"));
      text.remove_prefix(authority.size());
      return std::string(authority);
    }
  }
  return std::nullopt;
}

}  // namespace

Result<Target> read_target(std::string_view text) {
  if (text.find('#') != std::string_view::npos) {
    return fail("the target is malformed; expected %23 in place of #");
  }
  Target target{.authority = take_authority(text)};
  if (target.authority && !is_authority(*target.authority)) {
    return fail("the target's host is malformed; expected one such as race.example.org:8240");
  }
  const std::string_view raw_path = take_before('?', text);
  const bool is_bare_host = target.authority && raw_path.empty();
  const std::optional<std::string> path = percent_decoded(is_bare_host ? "/" : raw_path, '+');
  if (!path || !(is_bare_host || raw_path.starts_with('/'))) {
    return fail("the path is malformed; expected a / first, and two hex digits after each %");
  }
  target.path = *path;
  while (!text.empty()) {
    std::string_view field = take_before('&', text);
    const std::optional<std::string> name = percent_decoded(take_before('=', field), ' ');
    const std::optional<std::string> value = percent_decoded(field, ' ');
    if (!name || !value) {
      return fail("the query is malformed; expected two hex digits after each %");
    }
    target.query[*name] = *value;
  }
  return target;
}

bool is_authority(std::string_view text) {
  const std::size_t before_port = text.find_last_not_of("0123456789");
  const bool has_port = before_port != std::string_view::npos && text[before_port] == ':';
  const std::string_view host = has_port ? text.substr(0, before_port) : text;
  return is_ipv6_literal(host) || is_registered_name(host);
}

std::string_view take_before(char separator, std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

}  // namespace chicane
