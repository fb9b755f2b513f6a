#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <stop_token>

#include "server/base/sleep_for.hpp"
#include "shared/io/http_client.hpp"

namespace chicane {

/// Bounds all the waits of one request. It comes at once when the server stops.
class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  Deadline(Clock::duration limit, std::stop_token stop)
      : at_(Clock::now() + limit), stop_(std::move(stop)) {}

  bool has_passed() const { return stop_.stop_requested() || Clock::now() >= at_; }

  /// For one step, which must leave time for others.
  Deadline within(Clock::duration limit) const {
    return {std::min(limit, at_ - Clock::now()), stop_};
  }

  /// False if it passes meanwhile.
  bool pause(Clock::duration time) const {
    return sleep_for(std::min(time, at_ - Clock::now()), stop_) && !has_passed();
  }

  /// Calls `ask` with a callback, and gives what that is called with, unless it passes first.
  template <class Answer, class Ask>
  std::optional<Answer> await(Ask ask) const {
    constexpr std::chrono::milliseconds check_interval{100};
    const auto promise = std::make_shared<std::promise<Answer>>();
    std::future<Answer> answer = promise->get_future();
    ask([promise](Answer given) { promise->set_value(std::move(given)); });
    while (answer.wait_for(check_interval) != std::future_status::ready) {
      if (has_passed()) {
        return std::nullopt;
      }
    }
    return answer.get();
  }

  FetchOptions fetch_options() const {
    using std::chrono::milliseconds;
    const auto left = std::chrono::ceil<milliseconds>(at_ - Clock::now());
    return {.time_limit = std::max(left, milliseconds(1)),
            .is_cancelled = [stop = stop_] { return stop.stop_requested(); }};
  }

 private:
  Clock::time_point at_;
  std::stop_token stop_;
};

}  // namespace chicane
