// Passes requests and WebSockets on to other servers, on a thread of its own.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "server/http/http_server.hpp"

namespace chicane {

/// From the directory.
struct RelayTarget {
  std::string address;  // HOST:PORT
  std::string token;
};

/// docs/routing.md states them. The HTTP server's limits bound the WebSockets.
struct RelayLimits {
  std::size_t requests = 512;
  /// So that one server that hangs does not take them all.
  std::size_t requests_per_server = 128;
  std::size_t response_bytes = std::size_t{32} << 20U;
  /// Of all the responses that are being read or sent.
  std::size_t response_bytes_in_all = std::size_t{256} << 20U;

  std::chrono::milliseconds connect_time{3000};
  /// From the connection to the end of the response.
  std::chrono::milliseconds response_time{20'000};
  /// A WebSocket in which no byte has moved is cut. Its host pings far more often.
  std::chrono::milliseconds stream_silence{30'000};
};

/// Its calls are for any thread.
class Relay {
 public:
  explicit Relay(RelayLimits limits = {});
  ~Relay();
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

  /// `reply` runs on the relay's thread.
  void pass_request(RelayTarget target, const HttpRequest& request, Reply reply);
  /// The host answers the handshake. From then on the relay copies bytes, and reads none.
  void pass_stream(RelayTarget target, Upgrade upgrade);
  /// Answers the request for a WebSocket with an error, and closes the connection.
  void refuse_stream(Upgrade upgrade, HttpResponse refusal);

  /// Cuts all that is under way. No reply runs afterwards.
  void stop();

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace chicane
