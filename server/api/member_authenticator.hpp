// Works out who is asking, for every route that can show what a locked room stored.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <variant>

#include "server/http/router.hpp"
#include "server/registry/room_registry.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {

using ViewerHandler = std::function<void(HttpRequest, Viewer, Reply)>;

/// Never, if the server's `token` is empty.
bool is_admin_token(std::string_view token, std::string_view given);

/// It belongs to the HTTP thread.
class MemberAuthenticator {
 public:
  using Clock = std::chrono::system_clock;

  /// A challenge is good for at least this long, and at most twice as long.
  static constexpr std::chrono::minutes challenge_period{10};

  /// With the same secret, tokens outlast a restart. The registry outlives it.
  MemberAuthenticator(const RoomRegistry& rooms, const Secret& secret, std::string admin_token = {})
      : rooms_(&rooms), secret_(secret), admin_token_(std::move(admin_token)) {}

  std::string challenge(Clock::time_point now = Clock::now()) const;

  /// Whether it is one that this server gave out lately.
  bool is_current(std::string_view given, Clock::time_point now = Clock::now()) const {
    return given == challenge(now) || given == challenge(now - challenge_period);
  }

  /// The admin token reads every room. A request with neither that nor a member's token is a
  /// stranger's. One whose member's token fails gets 401 or 429.
  std::variant<Viewer, HttpResponse> identify(const HttpRequest& request,
                                              Clock::time_point now = Clock::now());

  /// It outlives the handler.
  HttpHandler guard(ViewerHandler handler);

 private:
  bool is_from_admin(const HttpRequest& request);
  RateLimit* guesses_of(const Address& address, Instant now);

  const RoomRegistry* rooms_;
  Secret secret_;
  std::string admin_token_;
  std::map<Ip, RateLimit> wrong_guesses_;
  Instant next_sweep_{};
};

}  // namespace chicane
