// The server's end of the UDP transport. It does no I/O.
//
// Until an address has returned a cookie, the listener keeps nothing about it, and answers each of
// its datagrams with at most one that is no longer.
#pragma once

#include <chrono>
#include <deque>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/net/authenticator.hpp"
#include "server/net/connection_limiter.hpp"
#include "shared/net/udp/channel.hpp"
#include "shared/net/udp/handshake.hpp"
#include "shared/net/udp/packet_cipher.hpp"

namespace chicane {

/// How long a Goodbye is sent again before the connection is given up.
inline constexpr std::chrono::seconds goodbye_limit{3};

class UdpListener {
 public:
  /// The references outlive the listener.
  UdpListener(const KeyPair& key, const Secret& secret, const ConnectionPolicy& policy,
              ConnectionLimiter& limiter, Authenticator& authenticator);

  void receive(const Address& from, ByteView datagram, Instant now);
  /// Ignores a message for a connection that has ended.
  void send(const OutgoingMessage& outgoing, Instant now);

  /// The datagrams to send now. Call it after anything else, and at `next_wake`.
  std::vector<Datagram> flush(Instant now);
  Instant next_wake() const { return agenda_.empty() ? never : agenda_.begin()->first; }

 private:
  struct Connection {
    ConnectionId id = 0;
    PeerId peer = 0;
    Address address;
    Bytes accept;  // To send again, until the client shows that it has it.
    PacketCipher cipher;
    Channel channel;
    RateLimit packets;
    bool stirred = false;
    Instant wake_at = never;
    Instant close_by = never;  // Set by the last message.
  };

  /// The clients choose the ids. With a secret factor they cannot choose ids that collide: this is
  /// multiply-shift, a universal family of hashes.
  struct IdHash {
    std::uint64_t odd_factor = 1;

    std::size_t operator()(ConnectionId id) const noexcept { return (id * odd_factor) >> 32U; }
  };

  void greet(const Address& from, ConnectionId id, const packet::Hello& hello, Instant now);
  void reply(const Address& to, const Packet& packet, Instant now);
  void accept(const Address& from, ConnectionId id, const packet::Hello& hello, Instant now);
  void unseal(Connection& connection, const Address& from, const packet::Sealed& sealed,
              Instant now);
  void follow(Connection& connection, const Address& to, const Sealable& content, Instant now);
  void serve(Connection& connection, Instant now);
  void stir(Connection& connection);
  void wake_by(Connection& connection, Instant at);
  void forget(Connection& connection, client_event::Leave leave);

  const ConnectionPolicy* policy_;
  Authenticator* authenticator_;
  ConnectionLimiter* limiter_;
  ServerHandshake handshake_;
  RateLimit replies_;

  std::unordered_map<ConnectionId, Connection, IdHash> connections_;
  std::unordered_map<PeerId, Connection*> by_peer_;
  /// Each connection's `wake_at`, so that a flush costs nothing for those with nothing to do.
  std::set<std::pair<Instant, ConnectionId>> agenda_;
  /// Those that have received or been given something since the last flush.
  std::deque<Connection*> stirred_;
  std::vector<Datagram> outgoing_;
};

}  // namespace chicane
