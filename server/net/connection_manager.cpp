#include "server/net/connection_manager.hpp"

#include <algorithm>

namespace chicane {

ConnectionManager::ConnectionManager(const RoomRegistry& rooms, const KeyPair& key,
                                     const Secret& secret, ConnectionPolicy policy, LogSink log)
    : policy_(std::move(policy)),
      limiter_(secret, policy_),
      authenticator_(rooms, key.public_key(), secret, policy_, outbox_, std::move(log)),
      udp_(key, secret, policy_, limiter_, authenticator_),
      streams_(limiter_, authenticator_) {}

void ConnectionManager::send(std::span<const OutgoingMessage> messages, Instant now) {
  for (const OutgoingMessage& outgoing : messages) {
    udp_.send(outgoing, now);
    streams_.send(outgoing);
  }
}

std::vector<Datagram> ConnectionManager::update(Instant now) {
  authenticator_.update(now);
  send(take_outgoing(), now);
  return udp_.flush(now);
}

Instant ConnectionManager::next_wake() const {
  return std::min(udp_.next_wake(), authenticator_.next_wake());
}

void ConnectionManager::set_bans(Bans bans) {
  policy_.bans = std::move(bans);
  authenticator_.expel_banned();
}

void ConnectionManager::shut() {
  limiter_.shut();
  authenticator_.shut();
}

}  // namespace chicane
