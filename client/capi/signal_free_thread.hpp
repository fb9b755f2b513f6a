#pragma once

#include <csignal>
#include <thread>
#include <utility>

#include <pthread.h>

namespace chicane {

/// Starts a thread on which none of the host program's signal handlers will run. Like any thread,
/// it takes the caller's floating-point mode.
template <class Body>
std::jthread start_signal_free_thread(Body body) {
  struct Blocked {
    sigset_t outer{};
    Blocked() {
      sigset_t all;
      sigfillset(&all);
      pthread_sigmask(SIG_SETMASK, &all, &outer);
    }
    ~Blocked() { pthread_sigmask(SIG_SETMASK, &outer, nullptr); }
  };
  const Blocked blocked;
  return std::jthread(std::move(body));
}

}  // namespace chicane
