#include "client/join/server_link.hpp"

#include "client/lockstep/server_address.hpp"

namespace chicane {

Result<ServerLink> ServerLink::open(Network& network, const Address& server,
                                    const JoinRequest& request) {
  ServerLink link(network, std::make_shared<UdpClient>(request, random_secret(), Network::now()));
  CHICANE_TRY(link.open_route(server));
  return link;
}

Status ServerLink::open_route(const Address& address) {
  const Result<Network::Socket> socket = network_->connect(
      address, [weak = std::weak_ptr(client_)](const Address& /*from*/, ByteView datagram) {
        if (const std::shared_ptr<UdpClient> receiver = weak.lock()) {
          receiver->receive(datagram, Network::now());
        }
      });
  CHICANE_TRY(socket);
  routes_[client_->destination()] = {address, *socket};
  return {};
}

Status ServerLink::follow_redirect() {
  const Result<ServerAddress> server = parse_server_address(client_->destination());
  CHICANE_TRY(server);
  const Result<Address> address = resolve_address(server->host, server->port);
  return address ? open_route(*address) : address.error();
}

Instant ServerLink::flush() {
  const auto route = routes_.find(client_->destination());
  for (const Bytes& datagram : client_->flush(Network::now())) {
    if (route != routes_.end()) {
      network_->send(route->second.socket, route->second.address, datagram);
    }
  }
  if (!lockstep().has_ended() && !routes_.contains(client_->destination())) {
    if (const Status followed = within("the room's server", follow_redirect()); !followed) {
      lockstep().end(followed.error());
    }
  }
  return client_->next_wake(Network::now());
}

}  // namespace chicane
