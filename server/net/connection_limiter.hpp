// Decides which addresses may have a connection, and when.
//
// Until an address has returned a cookie, nothing is kept about it.
#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "server/net/connection_policy.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/net/udp/packet.hpp"

namespace chicane {

class ConnectionLimiter {
 public:
  /// The policy outlives it.
  ConnectionLimiter(const Secret& secret, const ConnectionPolicy& policy)
      : secret_(secret), policy_(&policy), handshakes_(policy.handshakes) {}

  /// Whoever returns this receives at the address. It lasts 10 to 20 s.
  Cookie cookie_for(const Address& address, ConnectionId id, Instant now) const;
  /// Takes a whole cookie, or the start of one.
  bool is_proof(ByteView returned, const Address& address, ConnectionId id, Instant now) const;

  /// Why this address may not have one more connection.
  std::optional<Refusal> objection_to(const Address& address) const;
  /// The same for a connection that the server does not have yet.
  std::optional<Refusal> objection_to_new(const Address& address) const;
  /// False if there have been too many lately, in all or from this origin.
  bool take_handshake(const Address& address, Instant now);

  // A connection has come to this address, or has gone from it.
  void enter(const Address& address);
  void leave(const Address& address);

  /// Takes no new connections from now on.
  void shut() { shut_ = true; }
  /// On every transport.
  std::size_t connections() const { return total_; }

 private:
  Secret secret_;
  const ConnectionPolicy* policy_;
  bool shut_ = false;
  std::size_t total_ = 0;
  std::map<Ip, std::size_t> connections_;
  RateLimit handshakes_;
  /// Only those that are not full, so the rate of all handshakes bounds their number.
  std::map<Ip, RateLimit> handshakes_by_origin_;
};

}  // namespace chicane
