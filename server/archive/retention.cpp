#include "server/archive/retention.hpp"

#include <algorithm>
#include <ranges>

#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

// For house sessions, where the operator has set no limit.
constexpr std::uint64_t house_replays_bytes = 1000 * bytes_per_mb;
constexpr std::uint64_t house_ghosts_bytes = 200 * bytes_per_mb;
constexpr std::uint64_t house_results = 50'000;

/// Room for the running sessions to finish. On a small disk the floor is a share of it.
constexpr std::uint64_t default_floor_bytes = 200 * bytes_per_mb;
constexpr std::uint64_t floors_in_a_disk = 20;
/// A disk with less than this many floors free is filling.
constexpr std::uint64_t warning_floors = 5;

/// In the order of `SessionPart`.
constexpr std::array<std::string_view, 3> part_names{"replay", "ghosts", "results"};
constexpr std::array<std::string_view, 3> limit_names{"max_replays_mb", "max_ghosts_mb",
                                                      "max_results"};

std::string newest_closed(const SessionIndex& index) {
  for (const auto& [order, session] : index.sessions() | std::views::reverse) {
    if (!session.open) {
      return session.id;
    }
  }
  return {};
}

}  // namespace

template <class Needed>
void Retention::delete_oldest(bool house, std::span<const SessionPart> parts, Needed needed) {
  const SessionIndex::InOrder& sessions = index_->sessions();
  const std::string spared = newest_closed(*index_);
  for (auto next = sessions.begin(); next != sessions.end();) {
    const StoredSession& session = (next++)->second;
    const auto holds = [&](SessionPart part) { return session.amounts[part] > 0; };
    if (session.record.house != house || session.open || session.id == spared ||
        std::ranges::none_of(parts, holds)) {
      continue;
    }
    if (!needed()) {
      return;
    }
    const std::string id = session.id;
    const auto part = static_cast<std::size_t>(parts.front());
    if (const Status removed = index_->remove(id, parts); !removed) {
      // Going on would delete newer ones in its place.
      spdlog::error("{}", printable(removed.error().message));
      return;
    }
    if (house) {
      spdlog::debug("deleted files of the house session {}", id);
    } else {
      spdlog::warn("deleted the {} of session {}, to keep within {}", part_names[part], id,
                   limit_names[part]);
    }
  }
}

void Retention::apply_limit(SessionPart part, std::optional<std::uint64_t> limit,
                            std::uint64_t default_house_limit) {
  const auto of_people = [&] { return index_->total(false)[part]; };
  const auto house_is_over = [&] {
    const std::uint64_t of_house = index_->total(true)[part];
    return limit ? of_house + of_people() > *limit : of_house > default_house_limit;
  };
  const auto people_are_over = [&] { return limit && of_people() > *limit; };
  if (house_is_over()) {
    delete_oldest(true, {&part, 1}, house_is_over);
  }
  if (people_are_over()) {
    delete_oldest(false, {&part, 1}, people_are_over);
  }
}

void Retention::apply_limits() {
  apply_limit(SessionPart::replay, limits_.replays_bytes, house_replays_bytes);
  apply_limit(SessionPart::ghosts, limits_.ghosts_bytes, house_ghosts_bytes);
  apply_limit(SessionPart::results, limits_.results, house_results);
}

void Retention::watch_disk() {
  std::error_code unknown;
  std::filesystem::space_info space = std::filesystem::space(index_->paths().data, unknown);
  // Some network file systems report no size at all.
  if (unknown || space.capacity == 0) {
    return;
  }
  const std::uint64_t floor_bytes = limits_.free_bytes.value_or(
      std::min<std::uint64_t>(default_floor_bytes, space.capacity / floors_in_a_disk));
  const auto is_below_floor = [&] {
    space = std::filesystem::space(index_->paths().data, unknown);
    return space.available < floor_bytes;
  };
  if (space.available < floor_bytes) {
    delete_oldest(true, session_parts, is_below_floor);
  }
  const bool full = is_below_floor();
  if (const bool was_full = !budget_->check_disk(); full && !was_full) {
    spdlog::error("the disk has {} MB free, below the floor of {} MB; no new session will start",
                  space.available / bytes_per_mb, floor_bytes / bytes_per_mb);
  } else if (was_full && !full) {
    spdlog::info("the disk has room again, and sessions may start");
  }
  budget_->set_disk_full(full);
  report_disk(space.available, floor_bytes);
}

void Retention::report_disk(std::uint64_t free_bytes, std::uint64_t floor_bytes) {
  metrics_->disk_free.set(free_bytes);
  metrics_->disk_floor.set(floor_bytes);
  const auto now = std::chrono::steady_clock::now();
  if (free_bytes < warning_floors * floor_bytes && now >= next_warning_) {
    next_warning_ = now + std::chrono::hours(1);
    spdlog::warn(
        "the disk is filling: {} MB are free. Below {} MB, house sessions are deleted, and then "
        "new sessions are refused",
        free_bytes / bytes_per_mb, floor_bytes / bytes_per_mb);
  }
}

}  // namespace chicane
