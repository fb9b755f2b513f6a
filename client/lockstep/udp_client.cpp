#include "client/lockstep/udp_client.hpp"

#include <algorithm>

namespace chicane {

UdpClient::UdpClient(const JoinRequest& request, const Secret& secret, Instant now)
    : lockstep_(request),
      connection_(secret, request.server_key, now),
      secret_(secret),
      dialled_at_(now) {}

void UdpClient::recover(Instant now) {
  const Error error = *connection_.error();
  if (lockstep_.should_return()) {
    break_ = Break{error, connection_.server_key(), now + return_limit};
  }
  // A call that ends before its time is up was refused.
  if (!break_ || now < dialled_at_ + dial_limit) {
    lockstep_.end(error);
  } else if (now >= break_->give_up_at) {
    lockstep_.end(break_->error);
  } else {
    lockstep_.rejoin();
    secret_ = derive_from(secret_, "redial", {});
    connection_ = ClientConnection(secret_, break_->server_key, now);
    dialled_at_ = now;
  }
}

void UdpClient::receive(ByteView datagram, Instant now) {
  for (const Bytes& message : connection_.receive(datagram, now)) {
    lockstep_.bind(connection_.binding());
    lockstep_.receive(message, now);
  }
}

std::vector<Bytes> UdpClient::flush(Instant now) {
  for (const Outgoing& outgoing : lockstep_.take_outgoing(now)) {
    connection_.send(outgoing.message, outgoing.delivery);
  }
  if (lockstep_.has_ended()) {
    connection_.close();
  }
  std::vector<Bytes> datagrams = connection_.flush(now);
  if (lockstep_.state() != ClientState::joining) {
    break_.reset();
  }
  if (connection_.error() && !lockstep_.has_ended()) {
    recover(now);
  }
  return datagrams;
}

Instant UdpClient::next_wake(Instant now) const {
  return std::min(lockstep_.next_wake(now), connection_.next_wake());
}

}  // namespace chicane
