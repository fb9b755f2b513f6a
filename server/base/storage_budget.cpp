#include "server/base/storage_budget.hpp"

namespace chicane {
namespace {

/// The second is the origin of `::1`.
bool is_own_origin(std::string_view origin) {
  return origin.starts_with("127.") || origin == "0:0:0:0::";
}

}  // namespace

Status StorageBudget::check_disk() const {
  return disk_full_ ? fail("the server's disk is nearly full, so it stores nothing new") : Status();
}

Status StorageBudget::check_origin(const std::string& origin, Clock::time_point now) const {
  if (!daily_bytes_ && is_own_origin(origin)) {
    return {};
  }
  const std::uint64_t most = daily_bytes_.value_or(default_daily_bytes);
  const std::lock_guard lock(mutex_);
  const auto day = days_.find(origin);
  if (day == days_.end() || now >= day->second.end || day->second.bytes < most) {
    return {};
  }
  return fail("this address has had its {} MB of storage for a day; come back in {} h",
              most / bytes_per_mb,
              std::chrono::ceil<std::chrono::hours>(day->second.end - now).count());
}

void StorageBudget::charge(const std::string& origin, std::uint64_t bytes, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (now >= next_sweep_) {
    next_sweep_ = now + std::chrono::hours(1);
    std::erase_if(days_, [&](const auto& entry) { return now >= entry.second.end; });
  }
  Day& day = days_[origin];
  if (day.bytes == 0 || now >= day.end) {
    day = {.end = now + std::chrono::days(1)};
  }
  day.bytes += bytes;
}

}  // namespace chicane
