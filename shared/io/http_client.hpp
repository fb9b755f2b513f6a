// A blocking HTTP and HTTPS client, for the commands that talk to a server's API.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

struct FetchOptions {
  std::string bearer_token;
  std::size_t max_bytes = std::size_t{32} << 20U;
  std::chrono::milliseconds time_limit{120'000};
};

struct Fetched {
  std::string url;
  int status = 0;
  Bytes body;

  std::string_view text() const;
  /// Unless the status is 2xx: the URL, the status, and the server's `error` text made printable.
  Status check() const;
};

/// From what a user calls a server (`HOST:PORT`, or a URL with or without a path prefix), and a
/// path such as `/api/v1/boards`.
std::string api_url(std::string_view server, std::string_view path);

/// Whether its host is this machine. Such a request never goes through a proxy.
bool is_loopback_url(std::string_view url);

/// Makes text safe as one segment of a path or one value of a query.
std::string url_encode(std::string_view text);

/// Any status is a result: see `Fetched::check`. An error means that no whole answer came.
Result<Fetched> http_get(const std::string& url, const FetchOptions& options = {});
Result<Fetched> http_post(const std::string& url, std::string_view type, ByteView body,
                          const FetchOptions& options = {});

}  // namespace chicane
