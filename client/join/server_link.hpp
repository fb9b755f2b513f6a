// One driver's connection to a server: a `UdpClient` on a socket of its own, and another for
// each server that it is sent on to.
//
// Any number share a `Network`, with whatever else it serves. The loop is: give each link's
// `lockstep()` its input, `flush` each, and let the network wait until the earliest time returned.
#pragma once

#include <map>
#include <memory>

#include "client/lockstep/udp_client.hpp"
#include "shared/io/network.hpp"

namespace chicane {

class ServerLink {
 public:
  /// The network must outlive the link, and keeps its sockets open for as long as it lives.
  static Result<ServerLink> open(Network& network, const Address& server,
                                 const JoinRequest& request);

  /// Sends what is due, and returns when to call it again. That is at once while the client wants
  /// an input. After `lockstep().end`, one more call tells the server.
  Instant flush();

  LockstepClient& lockstep() { return client_->lockstep(); }
  const LockstepClient& lockstep() const { return client_->lockstep(); }

  /// Known once the client has joined.
  const PublicKey& server_key() const { return client_->server_key(); }

 private:
  struct Route {
    Address address;
    Network::Socket socket = 0;
  };

  ServerLink(Network& network, std::shared_ptr<UdpClient> client)
      : network_(&network), client_(std::move(client)) {}

  Status open_route(const Address& address);
  Status follow_redirect();

  Network* network_;
  /// By `UdpClient::destination`.
  std::map<std::string, Route> routes_;
  std::shared_ptr<UdpClient> client_;  // The sockets' receivers hold it weakly.
};

}  // namespace chicane
