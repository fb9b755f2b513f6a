#include "server/http/target.hpp"

#include <algorithm>

#include "shared/io/url.hpp"

namespace chicane {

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

std::string_view take_before(char separator, std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

}  // namespace chicane
