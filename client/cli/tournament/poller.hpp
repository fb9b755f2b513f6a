// Waiting for other processes, in a way that Ctrl-C ends.
#pragma once

#include <chrono>

#include "client/cli/require.hpp"
#include "shared/io/network.hpp"

namespace chicane {

class Poller {
 public:
  /// Gives up on SIGINT or SIGTERM, so that destructors stop every child.
  void pause() {
    // A server answers 20 requests a second on one route.
    constexpr std::chrono::milliseconds interval{60};
    const Instant until = Network::now() + interval;
    while (!network_.is_stopping() && Network::now() < until) {
      network_.wait_until(until);
    }
    if (network_.is_stopping()) {
      give_up(fail("stopped before the last race, so there is no table"));
    }
  }

  /// False if the limit passed first.
  template <class Condition>
  bool wait_for(std::chrono::duration<double> limit, Condition is_met) {
    const Instant start = Network::now();
    while (!is_met()) {
      if (Network::now() - start >= limit) {
        return false;
      }
      pause();
    }
    return true;
  }

 private:
  Network network_;
};

}  // namespace chicane
