// For the commands that talk to a server's HTTP API. Nothing that it says is taken on trust to be
// well formed.
#pragma once

#include <string>
#include <vector>

#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"
#include "shared/io/http_client.hpp"

namespace chicane {

/// An answer that is not 2xx gives the URL, the status and the server's `error` text.
inline Status check_answer(const Result<Fetched>& answer) {
  constexpr std::size_t max_error_bytes = 4096;  // A longer body is no error message.
  CHICANE_TRY(answer);
  if (answer->status / 100 == 2) {
    return {};
  }
  const Json json = Json::parse(answer->text().substr(0, max_error_bytes), nullptr, false);
  if (const auto error = json.find("error"); error != json.end() && error->is_string()) {
    return fail("{}: {} (HTTP {})", answer->url, printable(error->get<std::string>()),
                answer->status);
  }
  return fail("{}: the server answered HTTP {}", answer->url, answer->status);
}

/// Copying or comparing deep JSON would overflow the stack, and reading an object takes time with
/// the square of its fields. The library's own filter does too, with the length of a list.
inline bool is_modest_json(std::string_view text) {
  constexpr std::size_t max_depth = 16;
  constexpr std::size_t max_fields = 256;
  std::vector<std::size_t> fields{0};  // So far, at each level that is open.
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (in_string || c == '"') {
      at += c == '\\' ? 1 : 0;
      in_string = in_string != (c == '"');
    } else if (c == '[' || c == '{') {
      fields.push_back(0);
    } else if (c == ']' || c == '}') {
      fields.pop_back();
    } else if (c == ':') {
      ++fields.back();
    }
    if (fields.empty() || fields.size() > max_depth || fields.back() > max_fields) {
      return false;
    }
  }
  return true;
}

/// What `read` makes of a 2xx answer's JSON. It may throw, as the library does for a field that is
/// missing or of another type.
template <class Read>
auto read_answer(const Result<Fetched>& answer, Read read) -> Result<decltype(read(Json()))> {
  CHICANE_TRY(check_answer(answer));
  const Error foreign = fail("{}: the answer is not that of a Chicane server", answer->url);
  if (!is_modest_json(answer->text())) {
    return foreign;
  }
  try {
    return read(Json::parse(answer->text()));
  } catch (const Json::exception&) {
    return foreign;
  }
}

}  // namespace chicane
