#include "shared/net/udp/channel.hpp"

#include <algorithm>

#include "shared/base/assert.hpp"

namespace chicane {
namespace {

/// Forty of these must be lost in a row for a quiet connection to end.
constexpr std::chrono::milliseconds keep_alive_interval{250};

}  // namespace

Channel::Channel(std::size_t max_received_message_bytes, Instant now)
    : receiver_(max_received_message_bytes),
      received_at_(now),
      send_by_(now + keep_alive_interval) {}

void Channel::send(const SharedBytes& message, Delivery delivery) {
  if (delivery == Delivery::unreliable) {
    CHICANE_ASSERT(message->size() <= max_payload_bytes);
    unreliable_ = message;
  } else if (!sender_.queue(message)) {
    fault_ = ChannelFault::backlog;
  }
}

std::vector<Bytes> Channel::receive(const packet::Data& data, Instant now) {
  received_at_ = now;
  sender_.acknowledge(data.acknowledgement, now);

  std::vector<Bytes> messages;
  if (data.cargo == Cargo::unreliable) {
    messages.emplace_back(data.payload.begin(), data.payload.end());
  } else if (data.cargo != Cargo::none) {
    if (!receiver_.receive(data, messages)) {
      fault_ = ChannelFault::message_too_long;
    }
    // In a long message or after a loss, the sender may be waiting for room in its window.
    send_by_ = std::min(send_by_, receiver_.is_idle() ? now + acknowledgement_delay : now);
  }
  return messages;
}

std::vector<Bytes> Channel::flush(Instant now) {
  if (now - received_at_ >= silence_limit) {
    fault_ = ChannelFault::silent;
  }
  if (fault_ != ChannelFault::none) {
    return {};
  }
  std::vector<packet::Data> packets = sender_.take_due(now);
  if (unreliable_) {
    packets.push_back({.cargo = Cargo::unreliable, .payload = *unreliable_});
  }
  if (packets.empty() && now >= send_by_) {
    packets.emplace_back();
  }
  std::vector<Bytes> contents;
  for (packet::Data& data : packets) {
    data.acknowledgement = receiver_.acknowledgement();
    contents.push_back(encode_sealable(data));
    send_by_ = now + keep_alive_interval;
  }
  unreliable_.reset();
  return contents;
}

Instant Channel::next_wake() const {
  return std::min(sender_.next_due(), send_by_);
}

}  // namespace chicane
