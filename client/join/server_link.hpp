// One driver's connection to a server: a `UdpClient` on a socket of its own.
//
// Any number share a `Network`, with whatever else it serves. The loop is: give each link's
// `lockstep()` its input, `flush` each, and let the network wait until the earliest time returned.
#pragma once

#include <memory>

#include "client/lockstep/udp_client.hpp"
#include "shared/io/network.hpp"

namespace chicane {

class ServerLink {
 public:
  /// The network must outlive the link, and keeps the socket open for as long as it lives.
  static Result<ServerLink> open(Network& network, const Address& server,
                                 const JoinRequest& request) {
    auto client = std::make_shared<UdpClient>(request, random_secret(), Network::now());
    const Result<Network::Socket> socket = network.connect(
        server, [weak = std::weak_ptr(client)](const Address& /*from*/, ByteView datagram) {
          if (const std::shared_ptr<UdpClient> receiver = weak.lock()) {
            receiver->receive(datagram, Network::now());
          }
        });
    CHICANE_TRY(socket);
    return ServerLink(network, *socket, server, std::move(client));
  }

  /// Sends what is due, and returns when to call it again. That is at once while the client wants
  /// an input. After `lockstep().end`, one more call tells the server.
  Instant flush() {
    for (const Bytes& datagram : client_->flush(Network::now())) {
      network_->send(socket_, server_, datagram);
    }
    return client_->next_wake(Network::now());
  }

  LockstepClient& lockstep() { return client_->lockstep(); }
  const LockstepClient& lockstep() const { return client_->lockstep(); }

  /// Known once the client has joined.
  const PublicKey& server_key() const { return client_->server_key(); }

 private:
  ServerLink(Network& network, Network::Socket socket, const Address& server,
             std::shared_ptr<UdpClient> client)
      : network_(&network), socket_(socket), server_(server), client_(std::move(client)) {}

  Network* network_;
  Network::Socket socket_;
  Address server_;
  std::shared_ptr<UdpClient> client_;  // The socket's receiver holds it weakly.
};

}  // namespace chicane
