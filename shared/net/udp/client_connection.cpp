#include "shared/net/udp/client_connection.hpp"

#include <utility>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

using Cause = Disconnect::Cause;

constexpr std::chrono::milliseconds hello_interval{100};

/// Nothing acknowledges a Leave. If every copy is lost, the server notices the silence.
constexpr std::size_t leave_copies = 3;

}  // namespace

ClientConnection::ClientConnection(const Secret& secret, const std::optional<PublicKey>& pinned,
                                   Instant now)
    : handshake_(secret), pinned_(pinned), hello_at_(now), give_up_at_(now + connect_limit) {}

std::vector<Bytes> ClientConnection::receive(ByteView datagram, Instant now) {
  const std::optional<Packet> packet = decode_packet(datagram);
  if (!packet || packet->connection != handshake_.connection()) {
    return {};
  }
  if (state_ == State::connecting) {
    receive_handshake(*packet, now);
    return {};
  }
  // Anybody could have written a packet that is not sealed.
  const auto* sealed = std::get_if<packet::Sealed>(&packet->body);
  return state_ == State::open && sealed != nullptr ? unseal(*sealed, now) : std::vector<Bytes>();
}

void ClientConnection::receive_handshake(const Packet& packet, Instant now) {
  if (const auto* refusal = std::get_if<packet::Refuse>(&packet.body)) {
    const bool is_full = refusal->reason == Refusal::busy || refusal->reason == Refusal::crowded;
    end(is_full ? Cause::refused_for_now : Cause::refused, explain(*refusal));
  } else if (const auto* retry = std::get_if<packet::Retry>(&packet.body)) {
    if (std::exchange(cookie_, retry->cookie) != retry->cookie) {
      hello_at_ = now;
    }
  } else if (const auto* accept = std::get_if<packet::Accept>(&packet.body)) {
    if (const std::optional<ProvenServer> server = handshake_.complete(*accept)) {
      open(*server, now);
    }
  }
}

void ClientConnection::open(const ProvenServer& server, Instant now) {
  cipher_.emplace(handshake_.connection(), server.session);
  if (pinned_ && server.key != *pinned_) {
    end(Cause::refused,
        fail("the server's key is {}; expected {}", format_hex(server.key), format_hex(*pinned_)));
    state_ = State::closing;
    return;
  }
  state_ = State::open;
  binding_ = binding_of(server.session);
  server_key_ = server.key;
  channel_.emplace(max_server_message_bytes, now);
}

std::vector<Bytes> ClientConnection::unseal(const packet::Sealed& sealed, Instant now) {
  const std::optional<Opened> opened = cipher_->open(sealed);
  const std::optional<Sealable> content =
      opened ? decode_sealable(opened->plaintext) : std::nullopt;
  if (!content) {
    return {};
  }
  if (const auto* probe = std::get_if<packet::Probe>(&*content)) {
    echo_ = packet::Echo{probe->token};
  }
  const auto* data = std::get_if<packet::Data>(&*content);
  return data != nullptr ? channel_->receive(*data, now) : std::vector<Bytes>();
}

void ClientConnection::send(const SharedBytes& message, Delivery delivery) {
  if (state_ == State::open) {
    channel_->send(message, delivery);
  }
}

void ClientConnection::close() {
  state_ = state_ == State::closed || !cipher_ ? State::closed : State::closing;
}

void ClientConnection::end(Cause cause, Error error) {
  state_ = State::closed;
  disconnect_ = {cause, std::move(error)};
}

std::vector<Bytes> ClientConnection::flush_hello(Instant now) {
  if (now >= give_up_at_) {
    end(Cause::lost, fail("no answer in {} s; expected a Chicane server on this UDP port",
                          connect_limit.count()));
  }
  if (disconnect_ || now < hello_at_) {
    return {};
  }
  hello_at_ = now + hello_interval;
  return {encode_packet({handshake_.connection(), handshake_.hello(cookie_)})};
}

std::vector<Bytes> ClientConnection::flush_channel(Instant now) {
  std::vector<Bytes> plaintexts = channel_->flush(now);
  if (channel_->fault() == ChannelFault::silent) {
    end(Cause::lost, fail("the server has been silent for {} s", silence_limit.count()));
  } else if (channel_->fault() != ChannelFault::none) {
    end(Cause::lost, fail("the server broke the protocol's limits"));
  } else if (echo_) {
    plaintexts.push_back(encode_sealable(*echo_));
    echo_.reset();
  }
  return plaintexts;
}

std::vector<Bytes> ClientConnection::flush(Instant now) {
  if (state_ == State::connecting) {
    return flush_hello(now);
  }
  std::vector<Bytes> packets;
  if (state_ == State::closing) {
    state_ = State::closed;
    packets.assign(leave_copies, encode_sealable(packet::Leave{}));
  } else if (state_ == State::open) {
    packets = flush_channel(now);
  }
  for (Bytes& packet : packets) {
    packet = cipher_->seal(packet);
  }
  return packets;
}

Instant ClientConnection::next_wake() const {
  if (state_ == State::connecting) {
    return hello_at_;
  }
  return state_ == State::open ? channel_->next_wake() : never;
}

}  // namespace chicane
