// For the commands that talk to a server's HTTP API. Nothing that it says is taken on trust to be
// well formed.
#pragma once

#include <string>

#include "shared/cli/command_line.hpp"
#include "shared/cli/output.hpp"
#include "shared/io/http_client.hpp"

namespace chicane {

inline void add_server_argument(Command& command, std::string& server) {
  command.required_text("url", server, "The server's web address: a URL, or HOST:PORT");
}

/// What `read` makes of a 2xx answer's JSON. It may throw, as the library does for a field that is
/// missing or of another type.
template <class Read>
auto read_answer(const Result<Fetched>& answer, Read read) -> Result<decltype(read(Json()))> {
  if (const Status fetched = answer ? answer->check() : answer.error(); !fetched) {
    return fetched.error();
  }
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
