#include "server/http/request_head.hpp"

#include <algorithm>
#include <array>

#include "shared/io/url.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Those that a route could take. A path that lacks one answers 405, with those that it has.
constexpr auto known_methods =
    std::to_array<std::string_view>({"DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"});

constexpr std::string_view websocket_version = "13";

/// Removes and returns what stands before the separator, and removes the separator.
std::string_view take_before(char separator, std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// In lower case. A list may have empty members, which do not count.
std::vector<std::string> members_of(std::string_view list) {
  std::vector<std::string> members;
  while (!list.empty()) {
    if (const std::string_view member = trimmed(take_before(',', list)); !member.empty()) {
      members.push_back(lower_case(member));
    }
  }
  return members;
}

/// A proxy might find the body's end elsewhere, and take the rest of it for another request.
std::optional<HttpResponse> refusal_of_framing(const RequestHead& head) {
  if (!head.transfer_encoding) {
    return std::nullopt;
  }
  if (head.content_length || head.is_http_1_0) {
    return error_response(400,
                          "the request is malformed: Transfer-Encoding needs HTTP/1.1, and no "
                          "Content-Length");
  }
  const std::vector<std::string> codings = members_of(*head.transfer_encoding);
  if (std::ranges::count(codings, "chunked") != 1 || codings.back() != "chunked") {
    return error_response(400,
                          "the request is malformed: expected chunked once, as the last coding");
  }
  if (codings.size() > 1) {
    return error_response(
        501, fmt::format("there is no transfer coding '{}'; expected chunked", codings.front()));
  }
  return std::nullopt;
}

std::optional<HttpResponse> refusal_of_host(const RequestHead& head) {
  if (head.hosts.empty() && head.is_http_1_0) {
    return std::nullopt;
  }
  if (head.hosts.size() != 1) {
    return error_response(
        400, fmt::format("the request has {} Host headers; expected one", head.hosts.size()));
  }
  if (!host_of(head.hosts.front())) {
    return error_response(400, "the Host is malformed; expected one such as race.example.org:8240");
  }
  return std::nullopt;
}

bool is_base64_of_16_bytes(std::string_view text) {
  constexpr std::size_t digits = 22;
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  return text.find_first_not_of(alphabet) == digits && text.substr(digits) == "==";
}

}  // namespace

bool RequestHead::expects_continue() const {
  return !is_http_1_0 && std::ranges::count(members_of(expect), "100-continue") > 0;
}

Result<Target> read_target(std::string_view text) {
  if (text.find('#') != std::string_view::npos) {
    return fail("the target is malformed; expected %23 in place of #");
  }
  Target target;
  std::string encoded_path(take_before('?', text));
  if (!encoded_path.starts_with('/')) {
    const std::optional<HttpUrl> url = parse_http_url(encoded_path);
    if (!url) {
      return fail("the target is malformed; expected a / first, or an http URL");
    }
    target.authority = url->authority;
    encoded_path = url->path.empty() ? "/" : url->path;
  }
  const std::optional<std::string> path = decode_url_path(encoded_path);
  const std::optional<UrlQuery> query = decode_url_query(text);
  if (!path || !query) {
    return fail("the {} is malformed; expected two hex digits after each %",
                path ? "query" : "path");
  }
  target.path = *path;
  for (const auto& [name, value] : *query) {
    target.query[name] = value;
  }
  return target;
}

std::optional<HttpResponse> settle_version(std::span<char> request_line) {
  const std::string_view line(request_line.data(), request_line.size());
  const std::string_view version = line.substr(line.rfind(' ') + 1);
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (version.size() != std::string_view("HTTP/1.1").size() || !version.starts_with("HTTP/") ||
      !is_digit(version[5]) || version[6] != '.' || !is_digit(version[7])) {
    return std::nullopt;
  }
  if (!version.starts_with("HTTP/1")) {
    return error_response(505, fmt::format("the request is in {}; expected HTTP/1.1", version));
  }
  request_line.back() = std::min(request_line.back(), '1');
  return std::nullopt;
}

std::optional<HttpResponse> refusal_of_head(const RequestHead& head) {
  if (auto refusal = refusal_of_framing(head)) {
    return refusal;
  }
  if (auto refusal = refusal_of_host(head)) {
    return refusal;
  }
  if (std::ranges::count(known_methods, head.method) == 0) {
    return error_response(501, fmt::format("the server has no method {}", head.method));
  }
  const auto is_unknown = [](const std::string& wish) { return wish != "100-continue"; };
  if (!head.is_http_1_0 && std::ranges::any_of(members_of(head.expect), is_unknown)) {
    return error_response(417, "the server cannot meet that Expect; expected 100-continue");
  }
  return std::nullopt;
}

std::optional<HttpResponse> refusal_of_handshake(const RequestHead& head) {
  if (head.websocket_version != websocket_version) {
    return websocket_required(
        fmt::format("the Sec-WebSocket-Version is unknown; expected {}", websocket_version));
  }
  if (!is_base64_of_16_bytes(head.websocket_key)) {
    return error_response(400, "the Sec-WebSocket-Key is malformed; expected 16 bytes in base64");
  }
  return std::nullopt;
}

HttpResponse websocket_required(std::string_view message) {
  HttpResponse response = error_response(426, message);
  response.headers.emplace_back("Upgrade", "websocket");
  response.headers.emplace_back("Sec-WebSocket-Version", websocket_version);
  return response;
}

}  // namespace chicane
