#include "server/net/udp_listener.hpp"

#include <algorithm>

#include "server/base/take_all.hpp"

namespace chicane {
namespace {

/// A client may acknowledge each fragment, and answer it. So a stepped session, which has no
/// clock, is limited by its ticks.
constexpr std::int64_t packets_per_fragment = 2;

const char* describe(ChannelFault fault) {
  switch (fault) {
    case ChannelFault::silent:
      return "the connection went silent";
    case ChannelFault::backlog:
      return "the connection fell too far behind";
    case ChannelFault::message_too_long:
      return "it sent a message that is too long";
    case ChannelFault::none:
      break;
  }
  return "the server said goodbye";
}

}  // namespace

UdpListener::UdpListener(const KeyPair& key, const Secret& secret, const ConnectionPolicy& policy,
                         ConnectionLimiter& limiter, Authenticator& authenticator)
    : policy_(&policy),
      authenticator_(&authenticator),
      limiter_(&limiter),
      handshake_(key, secret),
      replies_(policy.replies),
      connections_(0, IdHash{from_little_endian<std::uint64_t>(derive_from(secret, "ids")) | 1U}) {}

void UdpListener::receive(const Address& from, ByteView datagram, Instant now) {
  const std::optional<Packet> packet = decode_packet(datagram);
  if (!packet) {
    return;
  }
  const auto* hello = std::get_if<packet::Hello>(&packet->body);
  const auto known = connections_.find(packet->connection);
  if (known == connections_.end()) {
    if (hello != nullptr) {
      greet(from, packet->connection, *hello, now);
    }
    return;
  }
  Connection& connection = known->second;
  if (const auto* sealed = std::get_if<packet::Sealed>(&packet->body)) {
    unseal(connection, from, *sealed, now);
  } else if (hello != nullptr && from == connection.address && !connection.accept.empty() &&
             connection.packets.take(now)) {
    outgoing_.push_back({from, connection.accept});
  }
}

void UdpListener::greet(const Address& from, ConnectionId id, const packet::Hello& hello,
                        Instant now) {
  const auto refuse = [&](Refusal why) { reply(from, {id, packet::Refuse{.reason = why}}, now); };
  if (hello.version != protocol_version) {
    refuse(Refusal::wrong_version);
  } else if (!limiter_->is_proof(hello.cookie, from, id, now)) {
    reply(from, {id, packet::Retry{limiter_->cookie_for(from, id, now)}}, now);
  } else if (const std::optional<Refusal> objection = limiter_->objection_to_new(from)) {
    refuse(*objection);
  } else if (limiter_->take_handshake(from, now)) {
    accept(from, id, hello, now);
  }
}

void UdpListener::reply(const Address& to, const Packet& packet, Instant now) {
  if (replies_.take(now)) {
    outgoing_.push_back({to, encode_packet(packet)});
  }
}

void UdpListener::accept(const Address& from, ConnectionId id, const packet::Hello& hello,
                         Instant now) {
  const std::optional<noise::Response> response = handshake_.answer(id, hello);
  if (!response) {
    return;
  }
  Connection fresh{.id = id,
                   .peer = authenticator_->open(binding_of(response->session), from, now),
                   .address = from,
                   .accept = encode_packet({id, packet::Accept{response->message}}),
                   .cipher = PacketCipher(id, response->session),
                   .channel = Channel(max_client_message_bytes, now),
                   .packets = RateLimit(policy_->packets)};
  outgoing_.push_back({from, fresh.accept});
  limiter_->enter(from);
  Connection& connection = connections_.emplace(id, std::move(fresh)).first->second;
  by_peer_[connection.peer] = &connection;
  stir(connection);
}

void UdpListener::unseal(Connection& connection, const Address& from, const packet::Sealed& sealed,
                         Instant now) {
  // Only genuine packets are counted, or a forger could use up a driver's allowance.
  const auto opened =
      connection.packets.allows(now) ? connection.cipher.open(sealed) : std::nullopt;
  if (!opened) {
    return;
  }
  connection.packets.take(now);
  connection.accept = {};
  const std::optional<Sealable> content = decode_sealable(opened->plaintext);
  if (!content) {
    return;
  }
  if (std::holds_alternative<packet::Leave>(*content)) {
    forget(connection, {"it closed the connection"});
    return;
  }
  if (from != connection.address && opened->is_newest) {
    follow(connection, from, *content, now);
  }
  if (const auto* data = std::get_if<packet::Data>(&*content)) {
    for (const Bytes& message : connection.channel.receive(*data, now)) {
      authenticator_->receive(connection.peer, message);
    }
  }
  stir(connection);
}

// The packet is genuine, but its address may be forged. So the connection stays where it is until
// the client has echoed a token that was sent to the new address alone.
void UdpListener::follow(Connection& connection, const Address& to, const Sealable& content,
                         Instant now) {
  if (origin_of(to) != origin_of(connection.address) && limiter_->objection_to(to)) {
    return;
  }
  const auto* echo = std::get_if<packet::Echo>(&content);
  if (echo != nullptr && limiter_->is_proof(echo->token, to, connection.id, now)) {
    limiter_->leave(std::exchange(connection.address, to));
    limiter_->enter(to);
    authenticator_->move(connection.peer, to);
    return;
  }
  packet::Probe probe;
  std::copy_n(limiter_->cookie_for(to, connection.id, now).begin(), probe.token.size(),
              probe.token.begin());
  outgoing_.push_back({to, connection.cipher.seal(encode_sealable(probe))});
}

void UdpListener::send(const OutgoingMessage& outgoing, Instant now) {
  const auto found = by_peer_.find(outgoing.peer);
  if (found == by_peer_.end()) {
    return;
  }
  Connection& connection = *found->second;
  connection.channel.send(outgoing.message, outgoing.delivery);
  const auto fragments =
      static_cast<std::int64_t>(outgoing.message->size() / max_payload_bytes + 1);
  connection.packets.refund(packets_per_fragment * fragments, now);
  if (outgoing.last) {
    connection.close_by = now + (outgoing.patient ? silence_limit : goodbye_limit);
  }
  stir(connection);
}

void UdpListener::stir(Connection& connection) {
  if (!std::exchange(connection.stirred, true)) {
    stirred_.push_back(&connection);
  }
}

// Most packets put the moment off, and waking too early costs less than moving it for each.
void UdpListener::wake_by(Connection& connection, Instant at) {
  if (at < connection.wake_at) {
    agenda_.erase({std::exchange(connection.wake_at, at), connection.id});
    agenda_.emplace(at, connection.id);
  }
}

void UdpListener::forget(Connection& connection, client_event::Leave leave) {
  const PeerId peer = connection.peer;
  limiter_->leave(connection.address);
  agenda_.erase({connection.wake_at, connection.id});
  by_peer_.erase(peer);
  std::erase(stirred_, &connection);
  connections_.erase(ConnectionId{connection.id});
  authenticator_->close(peer, std::move(leave));
}

void UdpListener::serve(Connection& connection, Instant now) {
  Channel& channel = connection.channel;
  for (const Bytes& plaintext : channel.flush(now)) {
    outgoing_.push_back({connection.address, connection.cipher.seal(plaintext)});
  }
  const bool parted =
      connection.close_by != never && (channel.is_delivered() || now >= connection.close_by);
  if (parted || channel.fault() != ChannelFault::none) {
    forget(connection, {describe(channel.fault()), channel.fault() == ChannelFault::silent});
  } else {
    wake_by(connection,
            std::max(std::min(channel.next_wake(), connection.close_by), now + Instant(1)));
  }
}

std::vector<Datagram> UdpListener::flush(Instant now) {
  while (!agenda_.empty() && agenda_.begin()->first <= now) {
    Connection& connection = connections_.at(agenda_.extract(agenda_.begin()).value().second);
    connection.wake_at = never;
    stir(connection);
  }
  while (!stirred_.empty()) {
    Connection& connection = *stirred_.front();
    stirred_.pop_front();
    connection.stirred = false;
    serve(connection, now);
  }
  return take_all(outgoing_);
}

}  // namespace chicane
