// The SCR ports of one gateway, each on a UDP socket.
#pragma once

#include <span>
#include <vector>

#include "client/scr/port.hpp"
#include "shared/io/network.hpp"

namespace chicane {

class ScrGateway {
 public:
  /// A bot that is awaited for `patience`, which may be `never`, is dropped.
  ScrGateway(int count, Instant patience) : ports_(count, ScrPort(patience)) {}

  /// Opens a socket for each port, from the port of `first` on. If that is 0, each gets a free one.
  /// Returns their addresses.
  Result<std::vector<Address>> listen(const Address& first);

  /// Sends the ports' datagrams, and prints their warnings.
  void flush();

  /// Tells every bot that its race is over.
  void close();
  bool is_closed() const;

  std::span<ScrPort> ports() { return ports_; }
  Network& network() { return network_; }

 private:
  std::vector<ScrPort> ports_;
  Network network_;
  std::vector<Network::Socket> sockets_;
};

}  // namespace chicane
