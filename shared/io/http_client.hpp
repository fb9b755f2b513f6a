// A blocking HTTP and HTTPS client, over libcurl. Calls share no state and use no signals, so any
// number of threads may make them at once. A request to this machine never goes through a proxy.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

struct FetchOptions {
  std::string bearer_token;
  std::size_t max_bytes = std::size_t{32} << 20U;
  std::chrono::milliseconds time_limit{120'000};  // 0 for none.
  /// If given, the body of a 200 answer goes to this file, and not to `Fetched::body`.
  std::FILE* file = nullptr;
  /// If given, it takes the body of a 200 answer, piece by piece as that arrives, and without a
  /// limit. An error ends the request.
  std::function<Status(std::string_view piece)> take_piece;
  /// The authorities to trust, in PEM. Without it: those of `SSL_CERT_FILE`, or the system's.
  std::string ca_file;
  std::string user_agent = "chicane";
  /// Asked about once a second, or more often. True ends the request with an error.
  std::function<bool()> is_cancelled;
};

struct Fetched {
  std::string url;
  int status = 0;
  Bytes body;
  std::chrono::seconds retry_after{0};  // 0 without that header.
  /// The names are in lower case.
  std::map<std::string, std::string, std::less<>> headers;

  std::string_view text() const;
};

/// Any status is a result. An error means that no whole answer came.
Result<Fetched> http_get(const std::string& url, const FetchOptions& options = {});
Result<Fetched> http_post(const std::string& url, std::string_view type, ByteView body,
                          const FetchOptions& options = {});
Result<Fetched> http_patch(const std::string& url, std::string_view type, ByteView body,
                           const FetchOptions& options = {});

}  // namespace chicane
