// The connections of the load benchmark's clients, all on one transport. Each has its own socket.
#pragma once

#include <functional>
#include <memory>

#include "shared/net/transport.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

class Links {
 public:
  /// Counts from 0, in the order of `connect`.
  using Link = std::size_t;
  using Receiver = std::function<void(Link link, ByteView message)>;

  virtual ~Links() = default;

  virtual Status connect() = 0;
  /// For the link's Join.
  virtual Bytes binding(Link link) const = 0;
  virtual void send(Link link, const SharedBytes& message, Delivery delivery) = 0;
  virtual void close(Link link) = 0;

  /// Sends what waits, sleeps, and passes what has arrived to the receiver. It may return early.
  /// Fails if a link has broken.
  virtual Status wait_until(Instant deadline) = 0;
};

std::unique_ptr<Links> make_udp_links(const Address& server, Links::Receiver receiver);
/// As a browser has them. The server is on this machine's IPv4 loopback.
std::unique_ptr<Links> make_websocket_links(std::uint16_t http_port, Links::Receiver receiver);

}  // namespace chicane
