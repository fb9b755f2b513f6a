#include "server/api/member_authenticator.hpp"

#include "shared/base/format.hpp"
#include "shared/crypto/member_token.hpp"

namespace chicane {
namespace {

constexpr Rate wrong_guess_rate{.per_second = 1, .burst = 60};
/// Bounds the memory that a crowd of addresses can take, to about 10 MB.
constexpr std::size_t max_guessing_origins = 100'000;
constexpr std::size_t challenge_bytes = 16;

HttpResponse unauthorised(std::string_view cause) {
  HttpResponse response = error_response(401, cause);
  response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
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

std::variant<Viewer, HttpResponse> MemberAuthenticator::identify(const HttpRequest& request,
                                                                 Clock::time_point now) {
  const std::shared_ptr<const RoomList> list = rooms_->get();
  Viewer viewer;
  if (const std::optional<MemberToken> token = parse_member_token(request.bearer_token)) {
    if (!is_current(token->challenge, now)) {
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
      if (!proof.answers(token->challenge) ||
          std::ranges::count(list->locks, proof.key, &RoomLock::member_key) == 0) {
        guesses->take(steady_now);
        return unauthorised("the password is wrong: no room of this server has it");
      }
      viewer.member_keys.push_back(proof.key);
    }
  }
  const bool is_admin = viewer.member_keys.empty() && is_from_admin(request);
  for (const RoomLock& lock : list->locks) {
    if (is_admin || lock.is_public || viewer.is_member(lock)) {
      viewer.readable_rooms.push_back(lock.room);
      for (const PublicKey& server : lock.server_keys) {
        viewer.readable_locks.push_back({format_hex(server), lock.room});
      }
    }
  }
  return viewer;
}

HttpHandler MemberAuthenticator::guard(ViewerHandler handler) {
  return [this, handler = std::move(handler)](HttpRequest request, Reply reply) {
    std::variant<Viewer, HttpResponse> known = identify(request);
    if (Viewer* viewer = std::get_if<Viewer>(&known)) {
      handler(std::move(request), std::move(*viewer), std::move(reply));
    } else {
      reply(std::get<HttpResponse>(std::move(known)));
    }
  };
}

}  // namespace chicane
