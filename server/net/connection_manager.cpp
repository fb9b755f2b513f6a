#include "server/net/connection_manager.hpp"

#include <algorithm>

namespace chicane {
namespace {

std::vector<Door> doors_to(std::span<const RoomSettings> rooms) {
  std::vector<Door> doors;
  doors.reserve(rooms.size());
  for (const RoomSettings& room : rooms) {
    doors.push_back({room.name, room.password});
  }
  return doors;
}

}  // namespace

ConnectionManager::ConnectionManager(std::span<const RoomSettings> rooms, const KeyPair& key,
                                     const Secret& secret, ConnectionPolicy policy, LogSink note)
    : policy_(std::move(policy)),
      limiter_(secret, policy_),
      authenticator_(doors_to(rooms), key.public_key(), secret, policy_, outbox_, std::move(note)),
      udp_(key, secret, policy_, limiter_, authenticator_),
      streams_(limiter_, authenticator_) {}

void ConnectionManager::send(std::span<const OutgoingMessage> posts, Instant now) {
  for (const OutgoingMessage& post : posts) {
    udp_.send(post, now);
    streams_.send(post);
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
