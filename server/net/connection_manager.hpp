// All that stands between the sockets and the rooms, without the I/O. Datagrams and stream messages
// go in and events for the rooms come out; the rooms' messages go in and what to send comes out.
#pragma once

#include <span>
#include <vector>

#include "server/net/stream_listener.hpp"
#include "server/net/udp_listener.hpp"

namespace chicane {

class ConnectionManager {
 public:
  ConnectionManager(const RoomRegistry& rooms, const KeyPair& key, const Secret& secret,
                    ConnectionPolicy policy, LogSink log);
  ConnectionManager(const ConnectionManager&) = delete;
  ConnectionManager& operator=(const ConnectionManager&) = delete;

  void receive(const Address& from, ByteView datagram, Instant now) {
    udp_.receive(from, datagram, now);
  }
  StreamListener& streams() { return streams_; }
  /// The authenticator's own, which `update` sends unless they have been taken.
  std::vector<OutgoingMessage> take_outgoing() { return outbox_.take(); }
  void send(std::span<const OutgoingMessage> messages, Instant now);

  /// Does what is due, and returns the datagrams to send. Call it after anything else, and at
  /// `next_wake`. It may leave events, and writes for the streams.
  std::vector<Datagram> update(Instant now);
  Instant next_wake() const;
  std::vector<ClientEvent> take_events() { return authenticator_.take_events(); }

  const std::map<PeerId, JoinedClient>& clients() const { return authenticator_.clients(); }
  /// Those who are here and are now banned are sent away.
  void set_bans(Bans bans);

  /// Lets nobody else in.
  void shut();
  std::size_t count() const { return limiter_.connections(); }

 private:
  ConnectionPolicy policy_;
  Outbox outbox_;
  ConnectionLimiter limiter_;
  Authenticator authenticator_;
  UdpListener udp_;
  StreamListener streams_;
};

}  // namespace chicane
