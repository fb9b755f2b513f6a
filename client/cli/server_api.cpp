#include "client/cli/server_api.hpp"

#include "client/cli/require.hpp"
#include "shared/cli/passwords.hpp"
#include "shared/crypto/member_token.hpp"

namespace chicane {
namespace {

/// Half of the least time for which a server honours its challenge.
constexpr std::chrono::minutes token_life{5};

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

Status ServerApi::renew_token() {
  const auto now = std::chrono::steady_clock::now();
  if (password_.empty() || (!token_.empty() && now < renew_at_)) {
    return {};
  }
  const Result<std::string> url = api_url(address_, {.segments = {"server"}});
  const Result<std::string> challenge =
      read_answer(url ? http_get(*url) : url.error(),
                  [](const Json& server) { return server.at("challenge").get<std::string>(); });
  CHICANE_TRY(challenge);
  token_ = make_member_token(*challenge, {&password_, 1});
  renew_at_ = now + token_life;
  return {};
}

Result<Fetched> ServerApi::get(const ApiRoute& route, FetchOptions options) {
  const Status renewed = renew_token();
  const Result<std::string> url = renewed ? api_url(address_, route) : renewed.error();
  options.bearer_token = token_;
  return url ? http_get(*url, options) : url.error();
}

Result<Fetched> ServerApi::post(const ApiRoute& route, std::string_view type, ByteView body) {
  const Status renewed = renew_token();
  const Result<std::string> url = renewed ? api_url(address_, route) : renewed.error();
  return url ? http_post(*url, type, body, {token_}) : url.error();
}

}  // namespace chicane
