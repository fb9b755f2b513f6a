// The lockstep client over UDP. It does no I/O.
#pragma once

#include <optional>
#include <vector>

#include "client/lockstep/lockstep_client.hpp"
#include "shared/net/udp/client_connection.hpp"

namespace chicane {

/// One after another. A front and a server that has just begun to drain make two.
inline constexpr int max_redirects = 4;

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
  /// Where the datagrams of the next `flush` go: the `HOST:PORT` from a redirect, or empty for the
  /// address that the client began with.
  const std::string& destination() const { return current_.address; }

  LockstepClient& lockstep() { return lockstep_; }
  const LockstepClient& lockstep() const { return lockstep_; }

  /// Known once the client has joined.
  const PublicKey& server_key() const { return connection_.server_key(); }

 private:
  struct Server {
    std::string address;
    /// It must prove this one.
    std::optional<PublicKey> key;
  };

  void follow(const message::Redirect& redirect, Instant now);
  void connect(Server server, Instant now);

  LockstepClient lockstep_;
  ClientConnection connection_;
  Secret secret_;
  Server first_;
  Server current_;
  /// The one that it has joined. Until then, only a pinned key is known of it.
  Server host_;
  int redirects_ = 0;  // Of this attempt.
  int attempts_ = 0;   // Since it last joined.
};

}  // namespace chicane
