// Works out who is asking, for every route that can show what a locked room stored.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "server/access/known_locks.hpp"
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

  /// As `HttpServer::run_later`.
  using RunLater = std::function<void(std::chrono::milliseconds, std::function<void()>)>;

  /// With the same secret, tokens outlast a restart. The registry outlives it, and its locks are
  /// given to `locks`.
  MemberAuthenticator(const RoomRegistry& rooms, const Secret& secret, std::string admin_token = {},
                      std::shared_ptr<KnownLocks> locks = std::make_shared<KnownLocks>())
      : rooms_(&rooms),
        secret_(secret),
        admin_token_(std::move(admin_token)),
        locks_(std::move(locks)) {}

  /// Where locks are shared, a password that no room has may have been set a moment ago. `guard`
  /// then waits a second for it.
  void wait_for_new_locks(RunLater run_later) { run_later_ = std::move(run_later); }

  std::string challenge(Clock::time_point now = Clock::now()) const;

  /// Whether it is one that this server gave out lately.
  bool is_current(std::string_view given, Clock::time_point now = Clock::now()) const {
    return given == challenge(now) || given == challenge(now - challenge_period);
  }

  /// The admin token reads every room of this server's key. A request with neither that nor a
  /// member's token is a stranger's. One whose member's token fails gets 401 or 429.
  std::variant<Viewer, HttpResponse> identify(const HttpRequest& request,
                                              Clock::time_point now = Clock::now());

  /// It outlives the handler.
  HttpHandler guard(ViewerHandler handler);

 private:
  /// Its signatures hold, but no lock is known for one of its keys. It has been counted as a guess.
  struct UnknownMember {
    Viewer viewer;
  };
  using Welcome = std::function<void(std::optional<Viewer>)>;

  std::variant<Viewer, HttpResponse, UnknownMember> examine(const HttpRequest& request,
                                                            Clock::time_point now);
  void follow_registry();
  bool knows_all(const Viewer& viewer) const;
  void await_locks(Viewer viewer, const Address& address, int tries_left, Welcome then);
  bool is_from_admin(const HttpRequest& request);
  RateLimit* guesses_of(const Address& address, Instant now);

  const RoomRegistry* rooms_;
  Secret secret_;
  std::string admin_token_;
  std::shared_ptr<KnownLocks> locks_;
  std::shared_ptr<const RoomList> followed_;
  RunLater run_later_;
  std::map<Ip, RateLimit> wrong_guesses_;
  Instant next_sweep_{};
};

}  // namespace chicane
