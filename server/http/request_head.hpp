// What RFC 9110, RFC 9112 and RFC 6455 ask of a request's line and headers, whatever its route.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/http/message.hpp"

namespace chicane {

/// The headers that matter, as they came. Those that were repeated are joined by commas.
struct RequestHead {
  std::string method;
  std::string target;
  bool is_http_1_0 = false;
  std::vector<std::string> hosts;
  std::string origin;
  std::string forwarded_for;
  std::string fleet;
  std::string authorization;
  std::string if_none_match;
  std::string expect;
  std::optional<std::string> transfer_encoding;
  std::optional<std::uint64_t> content_length;
  bool accepts_gzip = false;
  bool wants_websocket = false;
  std::string websocket_key;
  std::string websocket_version;

  bool expects_continue() const;
};

/// The parts of a request that name what it asks for (RFC 9112, section 3.2).
struct Target {
  std::optional<std::string> authority;  // Of an absolute target. It takes the place of Host.
  std::string path;                      // Decoded.
  HttpFields query;                      // Decoded. Of a repeated name, the last.
};

/// Reads `/a%20b?c=d` or `http://host/a%20b?c=d`. An error is the text of a 400.
Result<Target> read_target(std::string_view text);

/// Refuses another major version of HTTP. A later minor version must be read as 1.1, so it is
/// rewritten to that. Whatever else is wrong with the line is left to the parser.
std::optional<HttpResponse> settle_version(std::span<char> request_line);

/// After such a refusal the connection must close, since the request's end may be in doubt.
std::optional<HttpResponse> refusal_of_head(const RequestHead& head);

/// For a head that wants a WebSocket.
std::optional<HttpResponse> refusal_of_handshake(const RequestHead& head);

/// A 426 that names the one protocol and version on offer.
HttpResponse websocket_required(std::string_view message);

}  // namespace chicane
