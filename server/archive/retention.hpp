// What an archive deletes. By itself it deletes only sessions of house drivers alone, and copies of
// what a shared database has. People's go only under a limit that the operator has set, after
// those, and each is logged.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "server/archive/session_index.hpp"
#include "server/base/storage_budget.hpp"
#include "server/metrics/metrics.hpp"

namespace chicane {

/// For house sessions, and for copies, where the operator has set no limit.
inline constexpr PartAmounts default_limits{{1000 * bytes_per_mb, 200 * bytes_per_mb, 50'000}};

/// The operator's.
struct RetentionLimits {
  std::optional<std::uint64_t> replays_bytes;
  std::optional<std::uint64_t> ghosts_bytes;
  std::optional<std::uint64_t> results;
  /// The floor of free space.
  std::optional<std::uint64_t> free_bytes;
};

class Retention {
 public:
  /// The references outlive it.
  Retention(RetentionLimits limits, SessionIndex& index, StorageBudget& budget, Metrics& metrics)
      : limits_(limits), index_(&index), budget_(&budget), metrics_(&metrics) {}

  /// Spares the session that was written last. Call it only once every session is known to be the
  /// house's or people's.
  void apply_limits();

  /// While this is set, a session that is on its way to the database may pass the operator's limit.
  void wait_for_deliveries(bool waits) { waits_for_deliveries_ = waits; }

  /// Below the floor it deletes copies and house sessions, and when none is left has the budget
  /// refuse more.
  void watch_disk();

 private:
  void apply_limit(SessionPart part, std::optional<std::uint64_t> limit);
  /// Deletes this part of `doomed` sessions until the `counted` have no more than the limit.
  void trim(SessionPart part, SessionClass doomed, std::initializer_list<SessionClass> counted,
            std::uint64_t limit);
  /// The oldest first, for as long as `needed` says so.
  template <class Needed>
  void delete_oldest(SessionClass doomed, std::span<const SessionPart> parts, Needed needed);
  void report_disk(std::uint64_t free_bytes, std::uint64_t floor_bytes);

  RetentionLimits limits_;
  SessionIndex* index_;
  StorageBudget* budget_;
  Metrics* metrics_;
  bool waits_for_deliveries_ = false;
  std::chrono::steady_clock::time_point next_warning_;
};

}  // namespace chicane
