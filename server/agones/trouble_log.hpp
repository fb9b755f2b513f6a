// Logs when something that is tried again and again begins to fail, and when it works again.
#pragma once

#include <string_view>
#include <utility>

#include <spdlog/spdlog.h>

#include "shared/base/result.hpp"

namespace chicane {

class TroubleLog {
 public:
  /// `task` is a literal that follows "cannot".
  explicit TroubleLog(std::string_view task) : task_(task) {}

  /// Whether it succeeded.
  bool note(const Status& outcome) {
    const bool was_failing = std::exchange(is_failing_, !outcome);
    if (is_failing_ && !was_failing) {
      spdlog::warn("cannot {}, and will keep trying: {}", task_, outcome.error().message);
    } else if (was_failing && !is_failing_) {
      spdlog::info("can {} again", task_);
    }
    return !is_failing_;
  }

 private:
  std::string_view task_;
  bool is_failing_ = false;
};

}  // namespace chicane
