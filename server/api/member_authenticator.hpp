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

/// It belongs to the HTTP thread.
class MemberAuthenticator {
 public:
  using Clock = std::chrono::system_clock;

  /// A challenge is good for at least this long, and at most twice as long.
  static constexpr std::chrono::minutes challenge_period{10};

  /// With the same secret, tokens outlast a restart. The registry outlives it.
  MemberAuthenticator(const RoomRegistry& rooms, const Secret& secret)
      : rooms_(&rooms), secret_(secret) {}

  std::string challenge(Clock::time_point now = Clock::now()) const;

  /// A request with no member's token is a stranger's. One whose token fails gets 401 or 429.
  std::variant<Viewer, HttpResponse> identify(const HttpRequest& request,
                                              Clock::time_point now = Clock::now());

  /// It outlives the handler.
  HttpHandler guard(ViewerHandler handler);

 private:
  RateLimit* guesses_of(const Address& address, Instant now);

  const RoomRegistry* rooms_;
  Secret secret_;
  std::map<Ip, RateLimit> wrong_guesses_;
  Instant next_sweep_{};
};

}  // namespace chicane
