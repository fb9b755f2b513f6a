#include <algorithm>
#include <deque>

#include "shared/io/network.hpp"
#include "shared/net/udp/client_connection.hpp"
#include "tests/load/links.hpp"

namespace chicane {
namespace {

class UdpLinks final : public Links {
 public:
  UdpLinks(const Address& server, Receiver receiver)
      : server_(server), receiver_(std::move(receiver)) {}

  Status connect() override {
    const Result<Network::Socket> socket = network_.connect(
        server_,
        [this, link = links_.size()](const Address&, ByteView bytes) { receive(link, bytes); });
    CHICANE_TRY(socket);
    links_.push_back({ClientConnection(random_secret(), std::nullopt, Network::now()), *socket});
    return {};
  }

  Bytes binding(Link link) const override { return links_[link].connection.binding(); }

  void send(Link link, const SharedBytes& message, Delivery delivery) override {
    links_[link].connection.send(message, delivery);
    flush(links_[link]);
  }

  void close(Link link) override {
    links_[link].connection.close();
    flush(links_[link]);
  }

  Status wait_until(Instant deadline) override {
    const Instant now = Network::now();
    for (UdpLink& link : links_) {
      if (now >= link.connection.next_wake()) {
        flush(link);
      }
    }
    network_.wait_until(deadline);
    return status_;
  }

 private:
  struct UdpLink {
    ClientConnection connection;
    Network::Socket socket = 0;
  };

  void receive(Link link, ByteView datagram) {
    for (const Bytes& message : links_[link].connection.receive(datagram, Network::now())) {
      receiver_(link, message);
    }
  }

  void flush(UdpLink& link) {
    for (const Bytes& datagram : link.connection.flush(Network::now())) {
      network_.send(link.socket, server_, datagram);
    }
    if (const std::optional<Disconnect>& disconnect = link.connection.disconnect()) {
      status_ = disconnect->error;
    }
  }

  Address server_;
  Receiver receiver_;
  std::deque<UdpLink> links_;
  Network network_{StopSignals::left_alone};
  Status status_;
};

}  // namespace

std::unique_ptr<Links> make_udp_links(const Address& server, Links::Receiver receiver) {
  return std::make_unique<UdpLinks>(server, std::move(receiver));
}

}  // namespace chicane
