// URLs of HTTP, over Boost.URL. Only one file includes that library, which is slow to compile.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/result.hpp"

namespace chicane {

/// Names and values, not encoded.
using UrlQuery = std::vector<std::pair<std::string, std::string>>;

struct HttpUrl {
  std::string scheme;     // `http` or `https`.
  std::string host;       // In lower case. An IPv6 address has no brackets.
  std::string authority;  // The host and the port as a browser writes them: `[::1]:8240`.
  std::string path;       // Still encoded. It may be empty.
};

/// Nothing if it is malformed, or has a user, a query or a fragment.
std::optional<HttpUrl> parse_http_url(std::string_view text);

/// The `HttpUrl::host` of `name`, `name:80` or `[::1]:80`, unless that is malformed.
std::optional<std::string> host_of(std::string_view authority);

/// Whether its host is `localhost` or a loopback address.
bool is_loopback_url(std::string_view text);

/// These two refuse a zero byte, which would cut the text short in a file's name or a database.
std::optional<std::string> decode_url_path(std::string_view text);
std::optional<UrlQuery> decode_url_query(std::string_view text);

/// Adds segments to the path of `base`, and a query. They may hold any text.
Result<std::string> extend_url(std::string_view base, const std::vector<std::string>& segments,
                               const UrlQuery& query = {});

}  // namespace chicane
