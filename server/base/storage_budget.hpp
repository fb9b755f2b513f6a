// Whether the server can afford to store more, and for whom. People's sessions are never deleted to
// make room, so this is what keeps a stranger from filling the disk. Any thread may use it, and it
// does no I/O.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "shared/base/result.hpp"

namespace chicane {

inline constexpr std::uint64_t bytes_per_mb = 1'000'000;

class StorageBudget {
 public:
  using Clock = std::chrono::steady_clock;

  /// An hour of 24 cars takes about 6 MB.
  static constexpr std::uint64_t default_daily_bytes = 250 * bytes_per_mb;

  /// For each address. Without one, the default applies to all but this machine's own.
  explicit StorageBudget(std::optional<std::uint64_t> daily_bytes = {})
      : daily_bytes_(daily_bytes) {}

  void set_disk_full(bool full) { disk_full_ = full; }
  Status check_disk() const;

  /// An origin is as `format_origin` writes it.
  Status check_origin(const std::string& origin, Clock::time_point now = Clock::now()) const;
  void charge(const std::string& origin, std::uint64_t bytes, Clock::time_point now = Clock::now());

 private:
  /// It begins with the first thing that an address has stored.
  struct Day {
    Clock::time_point end;
    std::uint64_t bytes = 0;
  };

  std::optional<std::uint64_t> daily_bytes_;
  std::atomic<bool> disk_full_ = false;
  mutable std::mutex mutex_;
  std::map<std::string, Day> days_;
  Clock::time_point next_sweep_;
};

}  // namespace chicane
