#include "server/archive/retention.hpp"

#include <algorithm>
#include <ranges>

#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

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
void Retention::delete_oldest(SessionClass doomed, std::span<const SessionPart> parts,
                              Needed needed) {
  const SessionIndex::InOrder& sessions = index_->sessions();
  const std::string spared = newest_closed(*index_);
  for (auto next = sessions.begin(); next != sessions.end();) {
    const StoredSession& session = (next++)->second;
    const auto holds = [&](SessionPart part) { return session.amounts[part] > 0; };
    if (session.session_class() != doomed || session.open || session.id == spared ||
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
    if (doomed != SessionClass::peoples) {
      spdlog::debug("deleted files of session {}", id);
    } else {
      spdlog::warn("deleted the {} of session {}, to keep within {}", part_names[part], id,
                   limit_names[part]);
    }
  }
}

void Retention::trim(SessionPart part, SessionClass doomed,
                     std::initializer_list<SessionClass> counted, std::uint64_t limit) {
  const auto is_over = [&] {
    std::uint64_t amount = 0;
    for (const SessionClass each : counted) {
      amount += index_->total(each)[part];
    }
    return amount > limit;
  };
  if (index_->total(doomed)[part] > 0 && is_over()) {
    delete_oldest(doomed, {&part, 1}, is_over);
  }
}

void Retention::apply_limit(SessionPart part, std::optional<std::uint64_t> limit) {
  using enum SessionClass;
  if (!limit) {
    trim(part, house_copy, {house_copy, house}, default_limits[part]);
    trim(part, house, {house}, default_limits[part]);
    trim(part, peoples_copy, {peoples_copy}, default_limits[part]);
    return;
  }
  trim(part, house_copy, {house_copy, peoples_copy, house, peoples}, *limit);
  trim(part, peoples_copy, {peoples_copy, house, peoples}, *limit);
  if (waits_for_deliveries_) {
    trim(part, house, {house}, std::max(*limit, default_limits[part]));
  } else {
    trim(part, house, {house, peoples}, *limit);
    trim(part, peoples, {peoples}, *limit);
  }
}

void Retention::apply_limits() {
  apply_limit(SessionPart::replay, limits_.replays_bytes);
  apply_limit(SessionPart::ghosts, limits_.ghosts_bytes);
  apply_limit(SessionPart::results, limits_.results);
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
    using enum SessionClass;
    for (const SessionClass doomed : {house_copy, peoples_copy, house}) {
      delete_oldest(doomed, session_parts, is_below_floor);
    }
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
