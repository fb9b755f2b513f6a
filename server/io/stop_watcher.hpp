// The stop signals, for a thread that has no sockets to wait for.
#pragma once

#include <utility>
#include <vector>

#include "server/io/event_loop.hpp"

namespace chicane {

/// It misses no signal that comes during its life. It belongs to one thread at a time.
class StopWatcher {
 public:
  StopWatcher() {
    loop_.catch_stop_signals([this](int signal) { caught_.push_back(signal); });
  }

  /// Sleeps until a signal or the deadline, and gives the signals that have come.
  std::vector<int> wait_until(Instant deadline) {
    loop_.wait_until(deadline);
    return std::exchange(caught_, {});
  }

 private:
  std::vector<int> caught_;
  EventLoop loop_;
};

}  // namespace chicane
