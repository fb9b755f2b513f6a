#include "client/lockstep/udp_client.hpp"

#include <algorithm>

namespace chicane {

UdpClient::UdpClient(const JoinRequest& request, const Secret& secret, Instant now)
    : lockstep_(request),
      connection_(secret, request.server_key, now),
      secret_(secret),
      server_key_(request.server_key) {}

void UdpClient::receive(ByteView datagram, Instant now) {
  for (const Bytes& message : connection_.receive(datagram, now)) {
    server_key_ = connection_.server_key();
    lockstep_.bind(connection_.binding());
    lockstep_.receive(message, now);
  }
}

std::vector<Bytes> UdpClient::flush(Instant now) {
  for (const Outgoing& outgoing : lockstep_.take_outgoing(now)) {
    connection_.send(outgoing.message, outgoing.delivery);
  }
  if (!lockstep_.wants_connection()) {
    connection_.close();
  }
  std::vector<Bytes> datagrams = connection_.flush(now);
  if (connection_.disconnect()) {
    lockstep_.disconnect(*connection_.disconnect(), now);
  }
  if (lockstep_.start_reconnect(now)) {
    secret_ = derive_from(secret_, "reconnect", {});
    connection_ = ClientConnection(secret_, server_key_, now);
  }
  return datagrams;
}

Instant UdpClient::next_wake(Instant now) const {
  return std::min(lockstep_.next_wake(now), connection_.next_wake());
}

}  // namespace chicane
