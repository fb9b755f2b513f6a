// Either end of an open UDP connection: messages on one side, packets' contents on the other.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/net/udp/fragment_receiver.hpp"
#include "shared/net/udp/fragment_sender.hpp"

namespace chicane {

enum class ChannelFault : std::uint8_t {
  none,
  silent,
  /// The other side has fallen `max_queued_fragments` behind.
  backlog,
  message_too_long,
};

class Channel {
 public:
  Channel(std::size_t max_received_message_bytes, Instant now);

  /// An unreliable message must fit a packet, and takes the place of one that has not left yet.
  void send(const SharedBytes& message, Delivery delivery);

  /// Returns the messages that this packet completes.
  std::vector<Bytes> receive(const packet::Data& data, Instant now);

  /// The contents to seal and send. Call it after sending or receiving, and at `next_wake`.
  std::vector<Bytes> flush(Instant now);
  Instant next_wake() const;

  /// Whether every reliable message has been acknowledged.
  bool is_delivered() const { return sender_.is_idle(); }
  /// After a fault, the connection is of no more use.
  ChannelFault fault() const { return fault_; }

 private:
  FragmentSender sender_;
  FragmentReceiver receiver_;
  SharedBytes unreliable_;
  Instant received_at_;
  Instant send_by_;  // To acknowledge, or to show that this side is alive.
  ChannelFault fault_ = ChannelFault::none;
};

}  // namespace chicane
