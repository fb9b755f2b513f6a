// Decides how long a room that is being retired lets its last session run.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "shared/net/transport.hpp"

namespace chicane {

/// What a session gets if it has no end of its own, or nobody drives in it. It is time for a lap.
inline constexpr std::chrono::minutes drain_notice{3};

class Drain {
 public:
  bool is_on() const { return deadline_.has_value(); }

  /// A deadline can only come nearer. False if this changes nothing.
  bool begin(Instant deadline) {
    const bool is_news = !deadline_ || deadline < *deadline_;
    deadline_ = is_news ? deadline : deadline_;
    return is_news;
  }

  /// When to cut the session short. Only while it is on.
  Instant cut_off_at(bool is_worth_finishing, Instant now) {
    notice_ends_ = is_worth_finishing ? never : std::min(notice_ends_, now + drain_notice);
    return std::min(*deadline_, notice_ends_);
  }

 private:
  std::optional<Instant> deadline_;
  Instant notice_ends_ = never;
};

}  // namespace chicane
