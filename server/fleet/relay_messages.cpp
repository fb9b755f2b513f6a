#include "server/fleet/relay_messages.hpp"

#include <algorithm>
#include <array>

#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"
#include "shared/io/network.hpp"
#include "shared/io/url.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr auto passed_headers = std::to_array<std::string_view>(
    {"Allow", "Cache-Control", "Content-Disposition", "Content-Encoding", "ETag", "Retry-After",
     "Sec-WebSocket-Accept", "Vary", "WWW-Authenticate", "X-Accel-Expires"});

/// Nothing for an empty value. No value can end its line.
std::string header_line(std::string_view name, std::string_view value) {
  return value.empty() ? "" : fmt::format("{}: {}\r\n", name, printable(value));
}

std::string encoded_target(const HttpRequest& request) {
  constexpr std::string_view base = "http://host";
  std::vector<std::string> segments;
  for (std::string_view rest = request.path; !rest.empty();) {
    rest.remove_prefix(1);
    rest.remove_prefix(segments.emplace_back(rest.substr(0, rest.find('/'))).size());
  }
  const Result<std::string> url =
      extend_url(base, segments, {request.query.begin(), request.query.end()});
  return url->substr(base.size());
}

std::string head_for(const RelayTarget& target, std::string_view method, std::string_view path,
                     const Address& client) {
  return fmt::format("{} {} HTTP/1.1\r\n", method, path) + header_line("Host", target.address) +
         header_line(fleet_header, fleet_credentials(target.token)) +
         header_line("X-Forwarded-For", format_address({.ip = client.ip}));
}

}  // namespace

std::string relayed_request(const RelayTarget& target, const HttpRequest& request) {
  const std::string& token = request.bearer_token;
  std::string text = head_for(target, request.method, encoded_target(request), request.address);
  text += header_line("Authorization", token.empty() ? "" : "Bearer " + token);
  text += header_line("If-None-Match", request.if_none_match);
  text += header_line("Accept-Encoding", request.accepts_gzip ? "gzip" : "");
  text += fmt::format("Content-Length: {}\r\nConnection: close\r\n\r\n", request.body.size());
  return text.append(request.body.begin(), request.body.end());
}

std::string relayed_handshake(const RelayTarget& target, const Upgrade& upgrade) {
  std::string text = head_for(target, "GET", stream_path, upgrade.real);
  text += header_line("Origin", upgrade.origin);
  text += header_line("Sec-WebSocket-Key", upgrade.key);
  text += header_line("Sec-WebSocket-Version", upgrade.version);
  return text + "Upgrade: websocket\r\nConnection: upgrade\r\n\r\n";
}

void add_relayed_header(HttpResponse& response, std::string_view name, std::string_view value) {
  const std::string lower = lower_case(name);
  const auto passed = std::ranges::find(passed_headers, lower, lower_case);
  if (passed != passed_headers.end()) {
    response.headers.emplace_back(*passed, value);
  } else if (lower == "content-type") {
    response.type = value;
  }
}

std::string handshake_answer(const HttpResponse& response) {
  const bool is_switching = response.status == 101;
  std::string text = fmt::format("HTTP/1.1 {} {}\r\n", response.status,
                                 is_switching ? "Switching Protocols" : "Refused");
  text += header_line("Date", http_date(std::chrono::system_clock::now()));
  for (const auto& [name, value] : response.headers) {
    text += header_line(name, value);
  }
  if (is_switching) {
    return text + "Upgrade: websocket\r\nConnection: upgrade\r\n\r\n";
  }
  text += header_line("Content-Type", response.type);
  text += fmt::format("Content-Length: {}\r\nConnection: close\r\n\r\n", response.body->size());
  return text.append(response.body->begin(), response.body->end());
}

HttpResponse relay_is_busy() {
  HttpResponse response =
      error_response(503, "the server is passing on too many requests; try again shortly");
  response.headers.emplace_back("Retry-After", "1");
  return response;
}

}  // namespace chicane
