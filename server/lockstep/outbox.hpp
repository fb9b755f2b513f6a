// The messages that the server's core has for its clients, until a transport takes them.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "server/base/take_all.hpp"
#include "shared/net/messages.hpp"

namespace chicane {

/// Names a connection, on whichever transport. It is never used again.
using PeerId = std::uint64_t;

struct OutgoingMessage {
  PeerId peer = 0;
  SharedBytes message;
  bool last = false;     // The transport closes the connection once this is delivered.
  bool patient = false;  // Nothing is waiting for that, so a bad link may take its time.
  Delivery delivery = Delivery::reliable;
};

class Outbox {
 public:
  void send(PeerId peer, SharedBytes message) { messages_.push_back({peer, std::move(message)}); }
  void send(PeerId peer, const Message& message) { send(peer, encode_message(message)); }
  /// Nothing waits behind it if it is lost. It must fit a datagram.
  void send_unreliably(PeerId peer, const Message& message) {
    messages_.push_back(
        {.peer = peer, .message = encode_message(message), .delivery = Delivery::unreliable});
  }

  void dismiss(PeerId peer, const message::Goodbye& goodbye) {
    messages_.push_back(
        {peer, encode_message(goodbye), true, goodbye.reason == Farewell::finished});
  }

  std::vector<OutgoingMessage> take() { return take_all(messages_); }

 private:
  std::vector<OutgoingMessage> messages_;
};

}  // namespace chicane
