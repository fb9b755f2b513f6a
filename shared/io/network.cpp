#include "shared/io/network.hpp"

#include <algorithm>
#include <deque>
#include <thread>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include "shared/io/stop_signals.hpp"
#include "shared/net/udp/packet.hpp"

namespace chicane {
namespace {

using asio::ip::udp;

/// Under a flood, the caller still gets its turn after this many datagrams.
constexpr int max_datagrams_per_wait = 256;

/// Nothing cuts a wait as short as this, since waking costs more than reading a datagram.
constexpr std::chrono::milliseconds longest_nap{1};

Address to_address(const udp::endpoint& endpoint) {
  const asio::ip::address ip = endpoint.address();
  const asio::ip::address_v6 wide =
      ip.is_v6() ? ip.to_v6() : asio::ip::make_address_v6(asio::ip::v4_mapped, ip.to_v4());
  return {wide.to_bytes(), static_cast<std::uint32_t>(wide.scope_id()), endpoint.port()};
}

udp::endpoint to_ipv6_endpoint(const Address& address) {
  return {asio::ip::address_v6(address.ip, address.scope), address.port};
}

udp::endpoint to_endpoint(const Address& address) {
  const asio::ip::address_v6 wide(address.ip);
  if (wide.is_v4_mapped()) {
    return {asio::ip::make_address_v4(asio::ip::v4_mapped, wide), address.port};
  }
  return to_ipv6_endpoint(address);
}

}  // namespace

struct OpenSocket {
  udp::socket socket;
  bool is_ipv6 = false;
  Network::Receiver receiver;
  int* budget = nullptr;  // The datagrams that this wait may still take, from all sockets.
  bool is_connected = false;
  udp::endpoint sender;
  // One byte more, so that a datagram that is too long does not pass for a whole one.
  std::array<std::uint8_t, max_datagram_bytes + 1> buffer{};

  void receive() {
    socket.async_receive_from(asio::buffer(buffer), sender,
                              [this](std::error_code error, std::size_t size) {
                                // An error only reports an earlier datagram's fate, and the
                                // protocol has time-outs.
                                --*budget;
                                if (!error) {
                                  receiver(to_address(sender), ByteView(buffer).first(size));
                                }
                                receive();
                              });
  }

  /// A connected socket keeps its source address even when the machine has lost it. A new one
  /// takes the address that the machine has now, and the pending receive starts again on it.
  void reconnect(const udp::endpoint& remote) {
    udp::socket fresh(socket.get_executor());
    std::error_code error;
    if (!fresh.connect(remote, error) && !fresh.non_blocking(true, error)) {
      socket = std::move(fresh);
    }
  }
};

Result<Address> parse_address(const std::string& ip, std::uint16_t port) {
  std::error_code error;
  const asio::ip::address parsed = asio::ip::make_address(ip, error);
  if (error) {
    return fail("'{}' is no IP address; expected one such as 127.0.0.1, 0.0.0.0 or ::", ip);
  }
  return to_address({parsed, port});
}

Result<Address> resolve_address(const std::string& host, std::uint16_t port) {
  if (Result<Address> address = parse_address(host, port)) {
    return address;
  }
  asio::io_context context;
  std::error_code error;
  const auto found = udp::resolver(context).resolve(host, std::to_string(port),
                                                    udp::resolver::numeric_service, error);
  if (error || found.empty()) {
    return fail("cannot find the host '{}': {}", host, error.message());
  }
  for (const auto& entry : found) {
    if (entry.endpoint().address().is_v4()) {
      return to_address(entry.endpoint());
    }
  }
  return to_address(found.begin()->endpoint());
}

std::string format_address(const Address& address) {
  const asio::ip::address ip = to_endpoint(address).address();
  return ip.is_v4() ? fmt::format("{}:{}", ip.to_string(), address.port)
                    : fmt::format("[{}]:{}", ip.to_string(), address.port);
}

struct Network::Loop {
  asio::io_context context{1};
  std::unique_ptr<asio::signal_set> signals;
  asio::steady_timer timer{context};
  Instant timer_set_for = never;
  std::deque<OpenSocket> sockets;  // Their handlers point at them, and a deque never moves them.
  int budget = 0;
  bool stopping = false;

  /// `attach` binds or connects the socket.
  template <class Attach>
  Result<Socket> open(const Address& address, Receiver receiver, Attach attach) {
    const udp::endpoint endpoint = to_endpoint(address);
    udp::socket socket(context);
    try {
      socket.open(endpoint.protocol());
      socket.non_blocking(true);
      attach(socket, endpoint);
    } catch (const std::system_error& error) {
      return Error{error.code().message()};
    }
    sockets.push_back(
        {std::move(socket), endpoint.address().is_v6(), std::move(receiver), &budget});
    sockets.back().receive();
    return sockets.size() - 1;
  }

  /// Setting the timer is a system call, so one that would fire too early is left to do so.
  void wake_by(Instant deadline) {
    if (deadline >= timer_set_for) {
      return;
    }
    timer_set_for = deadline;
    timer.expires_at(std::chrono::steady_clock::time_point(deadline));
    timer.async_wait([this](std::error_code error) {
      if (!error) {
        timer_set_for = never;
      }
    });
  }
};

Network::Network(StopSignals signals) : loop_(std::make_unique<Loop>()) {
  if (signals == StopSignals::caught) {
    loop_->signals = make_stop_signals<asio::signal_set>(loop_->context);
    loop_->signals->async_wait([this](std::error_code, int) { loop_->stopping = true; });
  }
}

Network::~Network() = default;

Result<Network::Socket> Network::listen(const Address& local, Receiver receiver) {
  const Result<Socket> socket = loop_->open(
      local, std::move(receiver), [](udp::socket& fresh, const auto& at) { fresh.bind(at); });
  return within("cannot listen on UDP " + format_address(local), socket);
}

Result<Network::Socket> Network::connect(const Address& remote, Receiver receiver) {
  const Result<Socket> socket = loop_->open(
      remote, std::move(receiver), [](udp::socket& fresh, const auto& to) { fresh.connect(to); });
  CHICANE_TRY(within("cannot reach " + format_address(remote), socket));
  loop_->sockets[*socket].is_connected = true;
  return *socket;
}

Address Network::local_address(Socket socket) const {
  return to_address(loop_->sockets[socket].socket.local_endpoint());
}

void Network::send(Socket socket, const Address& to, ByteView datagram) {
  OpenSocket& open = loop_->sockets[socket];
  std::error_code lost;
  open.socket.send_to(asio::buffer(datagram.data(), datagram.size()),
                      open.is_ipv6 ? to_ipv6_endpoint(to) : to_endpoint(to), 0, lost);
  if (open.is_connected && lost && lost != asio::error::would_block &&
      lost != asio::error::connection_refused) {
    open.reconnect(to_endpoint(to));
  }
}

void Network::wait_until(Instant deadline) {
  loop_->budget = max_datagrams_per_wait;
  if (const Instant start = now(); deadline <= start + longest_nap) {
    std::this_thread::sleep_for(std::max(deadline, start) - start);
  } else {
    loop_->wake_by(deadline);
    loop_->context.run_one();
  }
  while (loop_->budget > 0 && loop_->context.poll_one() > 0) {
  }
}

Instant Network::now() {
  return std::chrono::steady_clock::now().time_since_epoch();
}

bool Network::is_stopping() const {
  return loop_->stopping;
}

}  // namespace chicane
