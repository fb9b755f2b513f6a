#include "server/io/udp_socket.hpp"

#include <algorithm>
#include <array>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <sys/socket.h>

#include "server/io/endpoints.hpp"
#include "shared/io/network.hpp"
#include "shared/net/udp/packet.hpp"

namespace chicane {
namespace {

using boost::asio::ip::udp;

constexpr std::size_t datagrams_per_call = 64;

/// A tick's datagrams from the most clients, which the system may not grant in full.
constexpr int receive_buffer_bytes = 1 << 20;

}  // namespace

/// The arguments of `recvmmsg` or `sendmmsg`. It points into itself.
struct DatagramBatch {
  void set(std::size_t i, const udp::endpoint& peer, ByteView bytes) {
    peers[i] = peer;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): iovec serves both directions.
    contents[i] = {const_cast<std::uint8_t*>(bytes.data()), bytes.size()};
    headers[i].msg_hdr = {.msg_name = peers[i].data(),
                          .msg_namelen = static_cast<socklen_t>(peer.size()),
                          .msg_iov = &contents[i],
                          .msg_iovlen = 1};
  }

  std::array<mmsghdr, datagrams_per_call> headers{};
  std::array<udp::endpoint, datagrams_per_call> peers;
  std::array<iovec, datagrams_per_call> contents{};
};

struct UdpSocket::Engine {
  Engine(EventLoop& loop, const udp::endpoint& local, Receiver receiver)
      : socket(loop.context(), local),
        is_ipv6(local.address().is_v6()),
        deliver(std::move(receiver)) {
    socket.set_option(udp::socket::receive_buffer_size(receive_buffer_bytes));
    for (std::size_t i = 0; i < datagrams_per_call; ++i) {
      incoming.set(i, local, buffers[i]);
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion): a handler runs after the call that started it has returned.
  void await_datagrams() {
    socket.async_wait(udp::socket::wait_read, [this](boost::system::error_code error) {
      if (error != boost::asio::error::operation_aborted) {
        receive_some();
        await_datagrams();
      }
    });
  }

  // An error only reports an earlier datagram's fate, and the protocol has time-outs.
  void receive_some() {
    const int count = ::recvmmsg(socket.native_handle(), incoming.headers.data(),
                                 datagrams_per_call, MSG_DONTWAIT, nullptr);
    const Instant now = Network::now();
    for (int i = 0; i < count; ++i) {
      deliver(address_of(incoming.peers[i]),
              ByteView(buffers[i]).first(incoming.headers[i].msg_len), now);
    }
  }

  /// Returns how many it is done with. The call stops at one that fails, which is then left out.
  std::size_t send_some(std::span<const Datagram> datagrams) {
    const std::size_t count = std::min(datagrams.size(), datagrams_per_call);
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [to, bytes] = datagrams[i];
      outgoing.set(i, is_ipv6 ? ipv6_endpoint_of<udp>(to) : endpoint_of<udp>(to), bytes);
    }
    return std::max(1, ::sendmmsg(socket.native_handle(), outgoing.headers.data(),
                                  static_cast<unsigned>(count), MSG_DONTWAIT));
  }

  udp::socket socket;
  bool is_ipv6;
  Receiver deliver;
  DatagramBatch incoming;
  DatagramBatch outgoing;
  // One byte more, so that a datagram that is too long does not pass for a whole one.
  std::array<std::array<std::uint8_t, max_datagram_bytes + 1>, datagrams_per_call> buffers{};
};

Result<std::unique_ptr<UdpSocket>> UdpSocket::listen(EventLoop& loop, const Address& local,
                                                     Receiver receiver) {
  try {
    auto engine = std::make_unique<Engine>(loop, endpoint_of<udp>(local), std::move(receiver));
    engine->await_datagrams();
    return std::unique_ptr<UdpSocket>(new UdpSocket(std::move(engine)));
  } catch (const boost::system::system_error& error) {
    return fail("cannot listen on UDP {}: {}", format_address(local), error.code().message());
  }
}

UdpSocket::UdpSocket(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

UdpSocket::~UdpSocket() = default;

Address UdpSocket::local_address() const {
  return address_of(engine_->socket.local_endpoint());
}

void UdpSocket::send(std::span<const Datagram> datagrams) {
  while (!datagrams.empty()) {
    datagrams = datagrams.subspan(engine_->send_some(datagrams));
  }
}

}  // namespace chicane
