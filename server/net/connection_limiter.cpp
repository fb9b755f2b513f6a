#include "server/net/connection_limiter.hpp"

#include <algorithm>

namespace chicane {
namespace {

/// A cookie is good in the period in which it was made, and in the next.
constexpr std::chrono::seconds cookie_period{10};

}  // namespace

Cookie ConnectionLimiter::cookie_for(const Address& address, ConnectionId id, Instant now) const {
  Bytes subject(address.ip.begin(), address.ip.end());
  append_little_endian(subject, address.port);
  append_little_endian(subject, id);
  append_little_endian(subject, std::int64_t{now / cookie_period});
  Cookie cookie{};
  std::copy_n(derive_from(secret_, "cookie", subject).begin(), cookie.size(), cookie.begin());
  return cookie;
}

bool ConnectionLimiter::is_proof(ByteView returned, const Address& address, ConnectionId id,
                                 Instant now) const {
  const auto was_made_at = [&](Instant made) {
    const Cookie cookie = cookie_for(address, id, made);
    return is_same_secret(returned, ByteView(cookie).first(returned.size()));
  };
  return was_made_at(now) || was_made_at(now - cookie_period);
}

std::optional<Refusal> ConnectionLimiter::objection_to(const Address& address) const {
  const Ip origin = origin_of(address);
  if (policy_->bans.origins.contains(origin)) {
    return Refusal::banned;
  }
  const auto known = connections_.find(origin);
  if (known != connections_.end() && known->second >= policy_->max_connections_per_origin) {
    return Refusal::crowded;
  }
  return std::nullopt;
}

std::optional<Refusal> ConnectionLimiter::objection_to_new(const Address& address) const {
  const bool busy = shut_ || total_ >= policy_->max_connections;
  const std::optional<Refusal> objection = objection_to(address);
  return objection || !busy ? objection : Refusal::busy;
}

bool ConnectionLimiter::take_handshake(const Address& address, Instant now) {
  const Ip origin = origin_of(address);
  // An origin that is over its own limit must not use up everybody's.
  const auto known = handshakes_by_origin_.find(origin);
  if ((known != handshakes_by_origin_.end() && !known->second.allows(now)) ||
      !handshakes_.take(now)) {
    return false;
  }
  std::erase_if(handshakes_by_origin_, [&](const auto& old) { return old.second.is_full(now); });
  return handshakes_by_origin_.try_emplace(origin, policy_->handshakes_per_origin)
      .first->second.take(now);
}

void ConnectionLimiter::enter(const Address& address) {
  ++total_;
  ++connections_[origin_of(address)];
}

void ConnectionLimiter::leave(const Address& address) {
  --total_;
  const auto known = connections_.find(origin_of(address));
  if (--known->second == 0) {
    connections_.erase(known);
  }
}

}  // namespace chicane
