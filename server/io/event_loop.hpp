// Where one thread waits for its sockets and timers. It is Boost's Asio, because WebSockets need
// that one; this header keeps it from the files that only run the loop.
#pragma once

#include <functional>
#include <memory>

#include "shared/net/transport.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}  // namespace boost::asio

namespace chicane {

class EventLoop {
 public:
  EventLoop();
  ~EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;

  boost::asio::io_context& context();

  /// SIGINT, SIGTERM and SIGHUP then never end the program. Each of them runs the handler.
  void catch_stop_signals(std::function<void(int signal)> handler);

  /// Sleeps until one handler has run, or until the steady clock reads `deadline`.
  void wait_until(Instant deadline);
  /// Runs the handlers that are ready. False if they did not all fit in `limit`.
  bool poll(Instant limit);
  /// From any thread. It ends a wait.
  void post(std::function<void()> handler);

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace chicane
