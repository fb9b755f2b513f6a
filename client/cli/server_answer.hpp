// For the commands that talk to a server's HTTP API. Nothing that it says is taken on trust to be
// well formed.
#pragma once

#include <string>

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

/// What `read` makes of a 2xx answer's JSON. It may throw, as the library does for a field that is
/// missing or of another type.
template <class Read>
auto read_answer(const Result<Fetched>& answer, Read read) -> Result<decltype(read(Json()))> {
  CHICANE_TRY(check_answer(answer));
  try {
    const auto shallow = [](int depth, Json::parse_event_t, Json&) {
      constexpr int max_depth = 16;
      return depth <= max_depth;
    };
    return read(Json::parse(answer->text(), shallow));
  } catch (const Json::exception&) {
    return fail("{}: the answer is not that of a Chicane server", answer->url);
  }
}

}  // namespace chicane
