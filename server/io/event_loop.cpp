#include "server/io/event_loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>

#include "shared/io/network.hpp"
#include "shared/io/stop_signals.hpp"

namespace chicane {

namespace net = boost::asio;

struct EventLoop::Engine {
  // Only the queue of handlers is shared with other threads, so the sockets need no locks.
  net::io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  net::executor_work_guard<net::io_context::executor_type> endless{context.get_executor()};
  std::unique_ptr<net::signal_set> signals;
};

EventLoop::EventLoop() : engine_(std::make_unique<Engine>()) {}

EventLoop::~EventLoop() = default;

net::io_context& EventLoop::context() {
  return engine_->context;
}

void EventLoop::catch_stop_signals(std::function<void(int signal)> handler) {
  if (!engine_->signals) {
    engine_->signals = make_stop_signals<net::signal_set>(engine_->context);
  }
  engine_->signals->async_wait(
      [this, handler = std::move(handler)](boost::system::error_code error, int signal) {
        if (!error) {
          handler(signal);
          catch_stop_signals(handler);
        }
      });
}

void EventLoop::wait_until(Instant deadline) {
  engine_->context.run_one_until(std::chrono::steady_clock::time_point(deadline));
}

bool EventLoop::poll(Instant limit) {
  const Instant end = Network::now() + limit;
  while (engine_->context.poll_one() > 0) {
    if (Network::now() >= end) {
      return false;
    }
  }
  return true;
}

void EventLoop::post(std::function<void()> handler) {
  net::post(engine_->context, std::move(handler));
}

}  // namespace chicane
