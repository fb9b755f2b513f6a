// The server's UDP socket. Its datagrams come and go in crowds, so one system call moves many.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "server/io/event_loop.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

/// It belongs to its loop's thread, and is destroyed once that loop runs no more.
class UdpSocket {
 public:
  using Receiver = std::function<void(const Address& from, ByteView datagram, Instant now)>;

  /// Port 0 picks a free one.
  static Result<std::unique_ptr<UdpSocket>> listen(EventLoop& loop, const Address& local,
                                                   Receiver receiver);
  ~UdpSocket();
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;

  Address local_address() const;
  /// Never blocks. A datagram that cannot be sent is lost, as any may be.
  void send(std::span<const Datagram> datagrams);

 private:
  struct Engine;
  explicit UdpSocket(std::unique_ptr<Engine> engine);

  std::unique_ptr<Engine> engine_;
};

}  // namespace chicane
