// How a UDP connection uses Noise. A server is known by its Ed25519 key, which signs the static
// key of its handshakes, so that neither key has two uses.
#pragma once

#include <optional>

#include "shared/crypto/keys.hpp"
#include "shared/crypto/noise.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/net/udp/packet.hpp"

namespace chicane {

class ServerHandshake {
 public:
  ServerHandshake(const KeyPair& key, const Secret& secret);

  /// Each answer has a new ephemeral key, so a Hello that is replayed never brings back a session.
  std::optional<noise::Response> answer(ConnectionId connection, const packet::Hello& hello);

 private:
  Secret secret_;
  noise::DhPair static_;
  Bytes certificate_;
  std::uint64_t answers_ = 0;
};

struct ProvenServer {
  PublicKey key{};
  noise::Session session;
};

class ClientHandshake {
 public:
  explicit ClientHandshake(const Secret& secret);

  ConnectionId connection() const { return connection_; }
  packet::Hello hello(const Cookie& cookie) const;

  /// Nothing, unless the answer comes from the holder of the key that it names.
  std::optional<ProvenServer> complete(const packet::Accept& accept) const;

 private:
  ConnectionId connection_;
  noise::DhPair ephemeral_;
};

/// What ties a driver's signature to one connection.
Bytes binding_of(const noise::Session& session);

}  // namespace chicane
