// Works out who is asking, for every route that can show what a locked room stored.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "server/access/room_lock.hpp"
#include "server/http/router.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {

using ViewerHandler = std::function<void(HttpRequest, Viewer, Reply)>;

/// It belongs to the HTTP thread.
class MemberAuthenticator {
 public:
  using Clock = std::chrono::system_clock;

  /// A challenge is good for at least this long, and at most twice as long.
  static constexpr std::chrono::minutes challenge_period{10};

  /// With the same secret, tokens outlast a restart.
  MemberAuthenticator(std::vector<RoomLock> locks, const Secret& secret)
      : locks_(std::move(locks)), secret_(secret) {}

  std::string challenge(Clock::time_point now = Clock::now()) const;

  /// A request with no member's token is a stranger's. One whose token fails gets 401 or 429.
  std::variant<Viewer, HttpResponse> identify(const HttpRequest& request,
                                              Clock::time_point now = Clock::now());

  /// The check outlives the handler.
  HttpHandler guard(ViewerHandler handler);

 private:
  RateLimit* guesses_of(const Address& address, Instant now);

  std::vector<RoomLock> locks_;
  Secret secret_;
  std::map<Ip, RateLimit> wrong_guesses_;
  Instant next_sweep_{};
};

}  // namespace chicane
