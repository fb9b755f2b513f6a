// The lockstep client over UDP. It does no I/O.
#pragma once

#include <optional>
#include <vector>

#include "client/lockstep/lockstep_client.hpp"
#include "shared/net/udp/client_connection.hpp"

namespace chicane {

class UdpClient {
 public:
  /// `secret` must be random, and never be used again.
  UdpClient(const JoinRequest& request, const Secret& secret, Instant now);

  /// Takes a datagram from the server's address.
  void receive(ByteView datagram, Instant now);

  /// The datagrams to send now. Call it after anything else, and at `next_wake`. Once the client
  /// has ended, one more call says so to the server.
  std::vector<Bytes> flush(Instant now);
  Instant next_wake(Instant now) const;

  LockstepClient& lockstep() { return lockstep_; }
  const LockstepClient& lockstep() const { return lockstep_; }

  /// Known once the client has joined.
  const PublicKey& server_key() const { return connection_.server_key(); }

 private:
  LockstepClient lockstep_;
  ClientConnection connection_;
  Secret secret_;
  std::optional<PublicKey> server_key_;  // It reconnects only to the server that it joined.
};

}  // namespace chicane
