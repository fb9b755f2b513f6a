#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include <spdlog/spdlog.h>

#include "server/metrics/metrics.hpp"
#include "shared/base/format.hpp"
#include "shared/base/result.hpp"

namespace chicane {

/// Whether the database works, from what every thread that uses it has found.
class DatabaseHealth {
 public:
  explicit DatabaseHealth(MetricGauge up) : up_(up) {}

  /// Work is tried again and again, so the same error is logged only once a minute.
  void log(const Error& error) {
    const std::lock_guard lock(mutex_);
    const auto now = Clock::now();
    if (error.message != last_message_ || now >= quiet_until_) {
      spdlog::error("leaderboard: {}", printable(error.message));
      last_message_ = error.message;
      quiet_until_ = now + std::chrono::minutes(1);
    }
  }

  /// Logs it, and counts the database as down.
  void report(const Error& error) {
    log(error);
    const std::lock_guard lock(mutex_);
    suspect_until_ = Clock::now() + suspicion;
    set(false);
  }

  /// A routine check has passed.
  void confirm() {
    const std::lock_guard lock(mutex_);
    set(Clock::now() >= suspect_until_);
  }

  bool is_up() const {
    const std::lock_guard lock(mutex_);
    return is_up_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// A routine check reads little, and so can pass on a damaged database while requests fail.
  static constexpr std::chrono::seconds suspicion{5};

  void set(bool up) {
    is_up_ = up;
    up_.set(up ? 1 : 0);
  }

  MetricGauge up_;
  mutable std::mutex mutex_;
  bool is_up_ = false;
  std::string last_message_;
  Clock::time_point quiet_until_;
  Clock::time_point suspect_until_;
};

}  // namespace chicane
