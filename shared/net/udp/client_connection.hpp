// The client's end of a UDP connection, from the first Hello to the Leave.
#pragma once

#include <optional>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/net/udp/channel.hpp"
#include "shared/net/udp/handshake.hpp"
#include "shared/net/udp/packet_cipher.hpp"

namespace chicane {

class ClientConnection {
 public:
  /// `secret` must never be used again. A server that cannot prove the `pinned` key, if there is
  /// one, gets no message and delivers none.
  ClientConnection(const Secret& secret, const std::optional<PublicKey>& pinned, Instant now);

  /// Takes a datagram from the server's address, and returns the messages that it completes.
  std::vector<Bytes> receive(ByteView datagram, Instant now);
  /// The server speaks first, so this is only for after a message has been received.
  void send(const SharedBytes& message, Delivery delivery);
  /// The next `flush` tells the server, and is the last that sends anything.
  void close();

  /// The datagrams to send now. Call it after anything else, and at `next_wake`.
  std::vector<Bytes> flush(Instant now);
  Instant next_wake() const;

  // These two are known by the time of the first message.
  const Bytes& binding() const { return binding_; }
  const PublicKey& server_key() const { return server_key_; }

  /// Why the connection ended, unless `close` ended it.
  const std::optional<Disconnect>& disconnect() const { return disconnect_; }

 private:
  enum class State : std::uint8_t { connecting, open, closing, closed };

  std::vector<Bytes> flush_hello(Instant now);
  void receive_handshake(const Packet& packet, Instant now);
  void open(const ProvenServer& server, Instant now);
  std::vector<Bytes> unseal(const packet::Sealed& sealed, Instant now);
  std::vector<Bytes> flush_channel(Instant now);
  void end(Disconnect::Cause cause, Error error);

  ClientHandshake handshake_;
  std::optional<PublicKey> pinned_;
  State state_ = State::connecting;
  Cookie cookie_{};
  Instant hello_at_;
  Instant give_up_at_;

  Bytes binding_;
  PublicKey server_key_{};
  std::optional<PacketCipher> cipher_;
  std::optional<Channel> channel_;
  std::optional<packet::Echo> echo_;  // That is owed.
  std::optional<Disconnect> disconnect_;
};

}  // namespace chicane
