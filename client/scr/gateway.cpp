#include "client/scr/gateway.hpp"

#include <algorithm>

#include "shared/cli/output.hpp"

namespace chicane {

Result<std::vector<Address>> ScrGateway::listen(const Address& first) {
  std::vector<Address> addresses;
  Address local = first;
  for (ScrPort& port : ports_) {
    const Result<Network::Socket> socket =
        network_.listen(local, [&port](const Address& from, ByteView datagram) {
          port.receive(from, datagram, Network::now());
        });
    CHICANE_TRY(socket);
    sockets_.push_back(*socket);
    addresses.push_back(network_.local_address(*socket));
    if (first.port != 0) {
      ++local.port;
    }
  }
  return addresses;
}

void ScrGateway::flush() {
  for (std::size_t i = 0; i < sockets_.size(); ++i) {
    for (const auto& [to, bytes] : ports_[i].take_outgoing()) {
      network_.send(sockets_[i], to, bytes);
    }
    for (const std::string& warning : ports_[i].take_warnings()) {
      print_warning(fmt::format("port {}: {}", network_.local_address(sockets_[i]).port, warning));
    }
  }
}

void ScrGateway::close() {
  std::ranges::for_each(ports_, &ScrPort::shut_down);
  flush();
}

bool ScrGateway::is_closed() const {
  return std::ranges::all_of(ports_, &ScrPort::is_closed);
}

}  // namespace chicane
