#include "client/cli/server_api.hpp"

#include <thread>

#include "client/cli/require.hpp"
#include "shared/cli/passwords.hpp"
#include "shared/crypto/member_token.hpp"

namespace chicane {
namespace {

/// Half of the least time for which a server honours its challenge.
constexpr std::chrono::minutes token_life{5};

constexpr int max_waits = 10;  // For one request.
constexpr std::chrono::seconds longest_wait{120};

}  // namespace

void add_server_flags(Command& command, ServerFlags& flags) {
  command.required_text("url", flags.url, "The server's web address: a URL, or HOST:PORT");
  command.text("--password-file", flags.password_file,
               "A file that holds a locked room's password");
}

bool names_scheme(std::string_view server) {
  return server.find("://") != std::string_view::npos;
}

Result<std::string> api_url(std::string_view server, ApiRoute route) {
  route.segments.insert(route.segments.begin(), {"api", "v1"});
  return extend_url(fmt::format("{}{}", names_scheme(server) ? "" : "http://", server),
                    route.segments, route.query);
}

ServerApi::ServerApi(const ServerFlags& flags)
    : address_(flags.url), password_(require(load_password(flags.password_file))) {}

Result<Fetched> ServerApi::until_served(const std::function<Result<Fetched>()>& ask) const {
  for (int waits = 0;; ++waits) {
    Result<Fetched> answer = ask();
    const bool is_busy = answer && (answer->status == 429 || answer->status == 503);
    if (!is_busy || !on_wait_ || waits == max_waits) {
      return answer;
    }
    const std::chrono::seconds wait = std::max(answer->retry_after, std::chrono::seconds(1));
    if (wait > longest_wait) {
      return fail("{}: the server asks for a wait of {} s; try again then", answer->url,
                  wait.count());
    }
    on_wait_(wait);
    std::this_thread::sleep_for(wait);
  }
}

Status ServerApi::renew_token() {
  const auto now = std::chrono::steady_clock::now();
  if (password_.empty() || (!token_.empty() && now < renew_at_)) {
    return {};
  }
  const Result<std::string> url = api_url(address_, {.segments = {"server"}});
  const Result<std::string> challenge =
      read_answer(url ? until_served([&] { return http_get(*url); }) : url.error(),
                  [](const Json& server) { return server.at("challenge").get<std::string>(); });
  CHICANE_TRY(challenge);
  token_ = make_member_token(*challenge, {&password_, 1});
  renew_at_ = now + token_life;
  return {};
}

Result<Fetched> ServerApi::get(const ApiRoute& route, FetchOptions options) {
  const Result<std::string> url = api_url(address_, route);
  CHICANE_TRY(url);
  // The token may grow old during the waits.
  return until_served([&]() -> Result<Fetched> {
    CHICANE_TRY(renew_token());
    options.bearer_token = token_;
    return http_get(*url, options);
  });
}

Result<Fetched> ServerApi::post(const ApiRoute& route, std::string_view type, ByteView body) {
  const Status renewed = renew_token();
  const Result<std::string> url = renewed ? api_url(address_, route) : renewed.error();
  return url ? http_post(*url, type, body, {token_}) : url.error();
}

}  // namespace chicane
