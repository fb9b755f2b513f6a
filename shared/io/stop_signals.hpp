// The signals that ask a program to stop. It serves both Asio and Boost's edition of it.
#pragma once

#include <csignal>
#include <memory>

namespace chicane {

/// A set of SIGINT, SIGTERM and SIGHUP, which from here on never end the program.
template <class SignalSet, class Context>
std::unique_ptr<SignalSet> make_stop_signals(Context& context) {
  struct Catcher {
    static std::unique_ptr<SignalSet> make_set(Context& in) {
      auto signals = std::make_unique<SignalSet>(in, SIGINT, SIGTERM);
      // A terminal that closes sends SIGHUP. Under nohup, that signal stays ignored.
      struct sigaction hangup{};
      if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        signals->add(SIGHUP);
      }
      return signals;
    }

    Context idle{1};
    std::unique_ptr<SignalSet> set = make_set(idle);
  };
  // When its last set is destroyed, Asio lets a signal kill again, and a program that was already
  // stopping would lose its last output. So one set is never destroyed.
  [[maybe_unused]] static const Catcher* const until_exit = new Catcher;
  return Catcher::make_set(context);
}

}  // namespace chicane
