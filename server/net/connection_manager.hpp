// All that stands between the sockets and the rooms, without the I/O. Datagrams and stream messages
// go in and events for the rooms come out; the rooms' messages go in and what to send comes out.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "server/net/stream_listener.hpp"
#include "server/net/udp_listener.hpp"

namespace chicane {

class ConnectionManager {
 public:
  ConnectionManager(const RoomRegistry& rooms, const KeyPair& key, const Secret& secret,
                    ConnectionPolicy policy, LogSink log)
      : policy_(std::move(policy)),
        limiter_(secret, policy_),
        authenticator_(rooms, key.public_key(), secret, policy_, outbox_, std::move(log)),
        udp_(key, secret, policy_, limiter_, authenticator_),
        streams_(limiter_, authenticator_) {}
  ConnectionManager(const ConnectionManager&) = delete;
  ConnectionManager& operator=(const ConnectionManager&) = delete;

  void receive(const Address& from, ByteView datagram, Instant now) {
    udp_.receive(from, datagram, now);
  }
  StreamListener& streams() { return streams_; }
  Authenticator& authenticator() { return authenticator_; }
  /// The authenticator's own, which `update` sends unless they have been taken.
  std::vector<OutgoingMessage> take_outgoing() { return outbox_.take(); }
  void send(std::span<const OutgoingMessage> messages, Instant now) {
    for (const OutgoingMessage& outgoing : messages) {
      udp_.send(outgoing, now);
      streams_.send(outgoing);
    }
  }

  /// Does what is due, and returns the datagrams to send. Call it after anything else, and at
  /// `next_wake`. It may leave events, and writes for the streams.
  std::vector<Datagram> update(Instant now) {
    authenticator_.update(now);
    send(take_outgoing(), now);
    return udp_.flush(now);
  }
  Instant next_wake() const { return std::min(udp_.next_wake(), authenticator_.next_wake()); }
  std::vector<ClientEvent> take_events() { return authenticator_.take_events(); }

  std::map<PeerId, JoinedClient> clients() const { return authenticator_.clients(); }
  /// Those who are here and are now banned are sent away.
  void set_bans(Bans bans) {
    policy_.bans = std::move(bans);
    authenticator_.expel_banned();
  }

  /// Lets nobody else in.
  void shut() {
    limiter_.shut();
    authenticator_.shut();
  }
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
