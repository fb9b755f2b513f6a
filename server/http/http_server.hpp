// HTTP, on a thread of its own, so that it never delays a tick. It hands WebSockets on.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/http/router.hpp"
#include "server/http/site.hpp"
#include "server/metrics/metrics.hpp"

namespace chicane {

inline constexpr std::string_view stream_path = "/api/v1/ws";

/// By this header, a server that shares the database proves itself. Its X-Forwarded-For and its
/// Origin are then believed.
inline constexpr std::string_view fleet_header = "Chicane-Fleet";

/// The header's value, which begins with its version.
inline std::string fleet_credentials(const std::string& token) {
  return "1 " + token;
}

/// docs/hosting.md states them.
struct HttpLimits {
  /// WebSockets included.
  std::size_t connections = 2048;
  std::size_t connections_per_origin = 160;
  std::uint32_t header_bytes = 16 << 10;
  /// Of all the requests that are being read.
  std::size_t body_bytes_in_all = std::size_t{128} << 20U;

  /// For a request's headers, which is also how long an idle connection is kept.
  std::chrono::milliseconds header_time{15'000};
  /// For a handler's reply.
  std::chrono::milliseconds reply_time{60'000};
  /// A body, in either direction, may fall this far behind `least_bytes_per_s`.
  std::chrono::milliseconds body_grace{30'000};
  std::size_t least_bytes_per_s = 8 << 10;

  /// A WebSocket is pinged after half of this in silence, and broken after all of it.
  std::chrono::milliseconds stream_silence{20'000};
  /// A driver needs 60, and a link that has stalled delivers many seconds' worth at once.
  Rate stream_messages{.per_second = 500, .burst = 2000};
  std::size_t stream_backlog_bytes = 2 * max_server_message_bytes;
};

/// An open socket on its way to a new owner.
struct NativeSocket {
  int handle = -1;
  bool is_ipv6 = false;
};

/// A connection whose request for a WebSocket has been allowed, and not yet answered.
struct Upgrade {
  NativeSocket socket;
  std::string key;
  std::string version;
  std::string origin;
  Address real;
  /// The `room` of the query, unless it is absent or the request has been passed on already.
  std::optional<std::string> room;
  /// Counts against the limits on connections. Any thread may drop it, while the server exists.
  std::shared_ptr<void> permit;
};

/// Runs on the HTTP thread, and so must not block.
using UpgradeSink = std::function<void(Upgrade upgrade)>;

class HttpServer {
 public:
  /// Takes the port. Connections wait until `start`. The metrics outlive the server.
  static Result<std::unique_ptr<HttpServer>> bind(Site site, Metrics& metrics,
                                                  HttpLimits limits = {});
  /// One that has no socket, and is never started.
  static std::unique_ptr<HttpServer> unbound(Metrics& metrics);
  ~HttpServer();
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  Address local_address() const;

  /// Before `start`. A request that gives this token has `is_from_fleet`.
  void trust_fleet(const std::string& token);
  /// Runs the work on the HTTP thread, unless that has ended. The function is for any thread, and
  /// may outlive the server.
  std::function<void(std::function<void()>)> executor() const;

  /// Once. With a sink, it adds the route `stream_path`.
  void start(Router router, UpgradeSink upgrades = {});
  /// From a handler. The work runs on the HTTP thread, unless the server stops first.
  void run_later(std::chrono::milliseconds delay, std::function<void()> work);
  /// Gives responses a moment to leave, and ends the thread. No handler runs afterwards. The
  /// destructor calls it.
  void stop();

 private:
  struct Engine;
  explicit HttpServer(std::unique_ptr<Engine> engine);

  std::unique_ptr<Engine> engine_;
};

}  // namespace chicane
