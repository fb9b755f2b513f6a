#include "server/api/member_authenticator.hpp"

#include "server/leaderboard/own_rooms.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/member_token.hpp"

namespace chicane {
namespace {

constexpr Rate wrong_guess_rate{.per_second = 1, .burst = 60};
/// Bounds the memory that a crowd of addresses can take, to about 10 MB.
constexpr std::size_t max_guessing_origins = 100'000;
constexpr std::size_t challenge_bytes = 16;
constexpr std::chrono::milliseconds new_lock_pause{50};
constexpr int new_lock_tries = 20;

HttpResponse unauthorised(std::string_view cause) {
  HttpResponse response = error_response(401, cause);
  response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

HttpResponse wrong_password() {
  return unauthorised("the password is wrong: no room of this server has it");
}

HttpResponse too_many_guesses() {
  HttpResponse response = error_response(429, "too many wrong passwords; try again shortly");
  response.headers.emplace_back("Retry-After", "1");
  return response;
}

}  // namespace

// Digests are compared, so that the time tells nothing of the token's length either.
bool is_admin_token(std::string_view token, std::string_view given) {
  return !token.empty() && is_same_secret(derive_from({}, token), derive_from({}, given));
}

std::string MemberAuthenticator::challenge(Clock::time_point now) const {
  const std::int64_t period = now.time_since_epoch() / challenge_period;
  const Secret digest = derive_from(secret_, "challenge", to_little_endian(period));
  return format_hex(ByteView(digest).first(challenge_bytes));
}

/// Null if there is no room to count them.
RateLimit* MemberAuthenticator::guesses_of(const Address& address, Instant now) {
  if (now >= next_sweep_) {
    next_sweep_ = now + std::chrono::seconds(10);
    std::erase_if(wrong_guesses_, [&](const auto& entry) { return entry.second.is_full(now); });
  }
  const Ip origin = origin_of(address);
  if (wrong_guesses_.size() >= max_guessing_origins && !wrong_guesses_.contains(origin)) {
    return nullptr;
  }
  return &wrong_guesses_.try_emplace(origin, wrong_guess_rate).first->second;
}

/// Any route could serve to guess the token, so wrong ones are counted as wrong passwords are.
bool MemberAuthenticator::is_from_admin(const HttpRequest& request) {
  if (request.bearer_token.empty() || admin_token_.empty()) {
    return false;
  }
  const Instant now = std::chrono::steady_clock::now().time_since_epoch();
  RateLimit* guesses = guesses_of(request.address, now);
  if (guesses == nullptr || !guesses->allows(now)) {
    return false;
  }
  const bool is_right = is_admin_token(admin_token_, request.bearer_token);
  if (!is_right) {
    guesses->take(now);
  }
  return is_right;
}

void MemberAuthenticator::follow_registry() {
  if (const std::shared_ptr<const RoomList> list = rooms_->get(); list != followed_) {
    locks_->set_own(list->locks, claims_of(*list));
    followed_ = list;
  }
}

bool MemberAuthenticator::knows_all(const Viewer& viewer) const {
  return std::ranges::all_of(viewer.member_keys,
                             [this](const PublicKey& key) { return locks_->has_member_key(key); });
}

std::variant<Viewer, HttpResponse, MemberAuthenticator::UnknownMember> MemberAuthenticator::examine(
    const HttpRequest& request, Clock::time_point now) {
  follow_registry();
  Viewer viewer{.locks = locks_};
  const std::optional<MemberToken> token = parse_member_token(request.bearer_token);
  if (!token) {
    viewer.is_admin = is_from_admin(request);
    return viewer;
  }
  // A server that passes a token on has checked its challenge, which came from its own key.
  if (!request.is_from_fleet && !is_current(token->challenge, now)) {
    return unauthorised("the token has expired; /api/v1/server has a new challenge");
  }
  const Instant steady_now = std::chrono::steady_clock::now().time_since_epoch();
  RateLimit* guesses = guesses_of(request.address, steady_now);
  // The right password is refused too, or the refusal would tell which guesses are wrong.
  if (guesses == nullptr || !guesses->allows(steady_now)) {
    return too_many_guesses();
  }
  for (const MemberProof& proof : token->proofs) {
    // The signature first: it takes as long for a wrong password as for a right one.
    if (!proof.answers(token->challenge)) {
      guesses->take(steady_now);
      return wrong_password();
    }
    viewer.member_keys.push_back(proof.key);
  }
  if (!knows_all(viewer)) {
    guesses->take(steady_now);
    return UnknownMember{std::move(viewer)};
  }
  return viewer;
}

std::variant<Viewer, HttpResponse> MemberAuthenticator::identify(const HttpRequest& request,
                                                                 Clock::time_point now) {
  auto known = examine(request, now);
  if (Viewer* viewer = std::get_if<Viewer>(&known)) {
    return std::move(*viewer);
  }
  HttpResponse* refusal = std::get_if<HttpResponse>(&known);
  return refusal != nullptr ? std::move(*refusal) : wrong_password();
}

void MemberAuthenticator::await_locks(Viewer viewer, const Address& address, int tries_left,
                                      Welcome then) {
  follow_registry();
  if (knows_all(viewer)) {
    const Instant now = std::chrono::steady_clock::now().time_since_epoch();
    if (RateLimit* guesses = guesses_of(address, now)) {
      guesses->refund(1, now);
    }
    then(std::move(viewer));
  } else if (!run_later_ || tries_left == 0) {
    then(std::nullopt);
  } else {
    locks_->ask_for_news();
    run_later_(new_lock_pause,
               std::bind_front(&MemberAuthenticator::await_locks, this, std::move(viewer), address,
                               tries_left - 1, std::move(then)));
  }
}

HttpHandler MemberAuthenticator::guard(ViewerHandler handler) {
  return [this, handler = std::move(handler)](HttpRequest request, Reply reply) {
    auto known = examine(request, Clock::now());
    if (Viewer* viewer = std::get_if<Viewer>(&known)) {
      handler(std::move(request), std::move(*viewer), std::move(reply));
    } else if (HttpResponse* refusal = std::get_if<HttpResponse>(&known)) {
      reply(std::move(*refusal));
    } else {
      const Address address = request.address;
      const auto kept = std::make_shared<HttpRequest>(std::move(request));
      await_locks(std::get<UnknownMember>(std::move(known)).viewer, address, new_lock_tries,
                  [handler, kept, reply](std::optional<Viewer> member) {
                    if (member) {
                      handler(std::move(*kept), *std::move(member), reply);
                    } else {
                      reply(wrong_password());
                    }
                  });
    }
  };
}

}  // namespace chicane
