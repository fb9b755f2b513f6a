// UDP sockets, the steady clock and the stop signals, over Asio. Only one file includes that
// library, which is slow to compile. Everything happens on the caller's thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "shared/base/result.hpp"
#include "shared/net/transport.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

/// From an IPv4 or IPv6 address in digits.
Result<Address> parse_address(const std::string& ip, std::uint16_t port);

/// From a host's name too. Of several addresses it prefers IPv4, where servers listen by default.
Result<Address> resolve_address(const std::string& host, std::uint16_t port);

/// `127.0.0.1:7240` or `[::1]:7240`.
std::string format_address(const Address& address);

enum class StopSignals : std::uint8_t {
  /// SIGINT and SIGTERM only set `is_stopping`, and never again end the program.
  caught,
  /// For a library in someone else's program.
  left_alone,
};

class Network {
 public:
  using Socket = std::size_t;
  using Receiver = std::function<void(const Address& from, ByteView datagram)>;

  Network() : Network(StopSignals::caught) {}
  explicit Network(StopSignals signals);
  ~Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  /// Port 0 picks a free one.
  Result<Socket> listen(const Address& local, Receiver receiver);
  /// A socket that receives from this address only. It follows a change of this machine's own.
  Result<Socket> connect(const Address& remote, Receiver receiver);
  Address local_address(Socket socket) const;

  /// Never blocks. A datagram that cannot be sent is lost, as any may be.
  void send(Socket socket, const Address& to, ByteView datagram);

  /// Sleeps until a datagram, a signal or the deadline, and passes what has arrived to the
  /// receivers. It may return early.
  void wait_until(Instant deadline);

  static Instant now();
  bool is_stopping() const;

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace chicane
