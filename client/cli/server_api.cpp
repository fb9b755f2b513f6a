#include "client/cli/server_api.hpp"

#include "shared/cli/passwords.hpp"
#include "shared/crypto/member_token.hpp"

namespace chicane {
namespace {

/// Half of the least time for which a server honours its challenge.
constexpr std::chrono::minutes token_life{5};

}  // namespace

void add_server_flags(Command& command, ServerFlags& flags) {
  add_server_argument(command, flags.url);
  command.text("--password-file", flags.password_file,
               "A file that holds a locked room's password");
}

Result<ServerApi> ServerApi::open(const ServerFlags& flags) {
  Result<std::string> password = load_password(flags.password_file);
  if (!password) {
    return password.error();
  }
  return ServerApi(flags.url, *std::move(password));
}

Status ServerApi::renew_token() {
  const auto now = std::chrono::steady_clock::now();
  if (password_.empty() || (!token_.empty() && now < renew_at_)) {
    return {};
  }
  const Result<std::string> challenge =
      read_answer(http_get(api_url(address_, "/api/v1/server")),
                  [](const Json& server) { return server.at("challenge").get<std::string>(); });
  if (!challenge) {
    return challenge.error();
  }
  token_ = make_member_token(*challenge, {&password_, 1});
  renew_at_ = now + token_life;
  return {};
}

Result<Fetched> ServerApi::get(std::string_view path, FetchOptions options) {
  const Status renewed = renew_token();
  options.bearer_token = token_;
  return renewed ? http_get(api_url(address_, path), options) : renewed.error();
}

Result<Fetched> ServerApi::post(std::string_view path, std::string_view type, ByteView body) {
  const Status renewed = renew_token();
  return renewed ? http_post(api_url(address_, path), type, body, {token_}) : renewed.error();
}

}  // namespace chicane
