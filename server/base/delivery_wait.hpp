// How long to wait for the database to take what a server holds: as long as it makes headway.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "shared/net/transport.hpp"

namespace chicane {

/// For a database that answers, and takes nothing. Filing a long race after a crash is slow.
inline constexpr std::chrono::minutes standstill_limit{10};

class DeliveryWait {
 public:
  /// `outage_limit` is for a database that is away.
  explicit DeliveryWait(Instant outage_limit) : outage_limit_(outage_limit) {}

  /// Give it `Deliveries::waiting`. True if that is nothing, or has stood still for too long.
  bool is_over(const std::vector<std::string>& waiting, bool is_database_up, Instant now) {
    const bool has_changed = waiting != waiting_;
    waiting_ = waiting;
    changed_at_ = has_changed ? now : changed_at_;
    answered_at_ = has_changed || is_database_up ? now : answered_at_;
    return waiting.empty() || now >= answered_at_ + outage_limit_ ||
           now >= changed_at_ + standstill_limit;
  }

 private:
  Instant outage_limit_;
  std::vector<std::string> waiting_;
  Instant changed_at_{};
  Instant answered_at_{};
};

}  // namespace chicane
