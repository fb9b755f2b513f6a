#include "client/lockstep/udp_client.hpp"

#include <algorithm>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

JoinRequest with_redirects(JoinRequest request) {
  request.follows_redirects = true;
  return request;
}

}  // namespace

UdpClient::UdpClient(const JoinRequest& request, const Secret& secret, Instant now)
    : lockstep_(with_redirects(request)),
      connection_(secret, request.server_key, now),
      secret_(secret),
      first_{.key = request.server_key},
      current_(first_),
      host_(first_) {}

void UdpClient::receive(ByteView datagram, Instant now) {
  for (const Bytes& message : connection_.receive(datagram, now)) {
    const bool was_joining = lockstep_.state() == ClientState::joining;
    if (!current_.key) {
      first_.key = current_.key = connection_.server_key();
    }
    lockstep_.bind(connection_.binding());
    lockstep_.receive(message, now);
    if (was_joining && lockstep_.state() == ClientState::waiting) {
      host_ = current_;
      attempts_ = 0;
    }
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
  if (std::optional<Disconnect> end = connection_.disconnect()) {
    if (!current_.address.empty()) {
      end->error = within("the room's server, " + printable(current_.address), end->error);
    }
    lockstep_.disconnect(*end, now);
  }
  if (const std::optional<message::Redirect> redirect = lockstep_.take_redirect()) {
    follow(*redirect, now);
  } else if (lockstep_.start_reconnect(now)) {
    // A server may restart at another address, which the first can tell.
    const bool tries_host = !host_.address.empty() && attempts_++ % 2 == 0;
    redirects_ = 0;
    connect(tries_host ? host_ : first_, now);
  }
  return datagrams;
}

void UdpClient::follow(const message::Redirect& redirect, Instant now) {
  if (++redirects_ > max_redirects) {
    lockstep_.end(fail("the servers sent this client on more than {} times, last to {}",
                       max_redirects, printable(redirect.address)));
  } else if (host_.key && *host_.key != redirect.server_key) {
    lockstep_.end(fail("the room is on the server at {}, whose key is {}; expected {}",
                       printable(redirect.address), format_hex(redirect.server_key),
                       format_hex(*host_.key)));
  } else if (!lockstep_.has_ended()) {
    connect({redirect.address, redirect.server_key}, now);
  }
}

void UdpClient::connect(Server server, Instant now) {
  current_ = std::move(server);
  secret_ = derive_from(secret_, "reconnect", {});
  connection_ = ClientConnection(secret_, current_.key, now);
}

Instant UdpClient::next_wake(Instant now) const {
  return std::min(lockstep_.next_wake(now), connection_.next_wake());
}

}  // namespace chicane
