#include "server/league/shared_league.hpp"

#include <spdlog/spdlog.h>

#include "server/league/season_news.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// How long a change waits for the connection. A poll that takes longer has met a hung database.
constexpr std::chrono::seconds league_connection_wait{5};

}  // namespace

Result<std::unique_ptr<SharedLeague>> SharedLeague::open(
    const std::optional<SharedDatabase>& database, bool is_up, const LeagueParts& parts,
    Deliveries& deliveries) {
  if (!database) {
    return std::unique_ptr<SharedLeague>();
  }
  auto shared = std::make_unique<SharedLeague>(*database, parts);
  if (is_up) {
    shared->poll();
    CHICANE_TRY(shared->refusal_);
  }
  shared->worker_.emplace([self = shared.get()] { self->poll(); });
  deliveries.add("ledger entries", [self = shared.get()] {
    const std::size_t unrecorded = self->parts_.league.unrecorded();
    return unrecorded + self->mirror_.undelivered_entries();
  });
  deliveries.add("changes to the inbox",
                 [&inbox = parts.inbox] { return inbox.stored()->undelivered.size(); });
  return shared;
}

SharedLeague::SharedLeague(const SharedDatabase& database, const LeagueParts& parts)
    : parts_(parts),
      server_id_(database.server_id),
      store_(database.settings),
      mirror_(parts.league, parts.inbox, parts.rooms, database.server_key) {
  parts.league.share_with(*this);
  parts.inbox.share_with(*this);
}

SharedLeague::~SharedLeague() {
  parts_.inbox.stop();
  parts_.league.stop();
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  worker_.reset();  // It polls once more.
}

/// It holds nothing if the database is away, or the connection stays busy.
std::unique_lock<std::timed_mutex> SharedLeague::await_connection() {
  std::unique_lock lock(mutex_, std::defer_lock);
  // GCC 12's ThreadSanitizer does not see a lock that is timed by the steady clock.
  const auto deadline = std::chrono::system_clock::now() + league_connection_wait;
  if (is_up_ && lock.try_lock_until(deadline) && !is_up_) {
    lock.unlock();
  }
  return lock;
}

void SharedLeague::exchange(const std::function<void()>& change) {
  if (const std::unique_lock lock = await_connection()) {
    write(change);
  } else {
    change();
  }
}

void SharedLeague::catch_up() {
  if (const std::unique_lock lock = await_connection()) {
    read();
  }
}

void SharedLeague::poll() {
  const std::lock_guard lock(mutex_);
  // A stop does not wait again for a database that is away.
  if ((is_up_ || !is_stopping_) && read()) {
    write([] {});
  }
}

bool SharedLeague::transact(SqlAccess access, const std::function<Status(Transaction&)>& work) {
  Status worked;
  const Result<bool> done = store_.transact(access, [&](Transaction& sql) {
    worked = work(sql);
    if (!worked) {
      sql.abandon(worked.error());
    }
    return true;
  });
  // A transaction gives its first error, which is the database's if a statement failed.
  refusal_ = !worked && done.error().message == worked.error().message ? worked : Status();
  if (!done) {
    is_up_ = false;
    mirror_.compare_afresh();
    if (std::exchange(last_error_, done.error().message) != done.error().message) {
      spdlog::error("the league is not shared for now: {}", printable(last_error_));
    }
  } else if (!is_up_.exchange(true)) {
    up_since_ = Clock::now();
    last_error_.clear();
  }
  return static_cast<bool>(done);
}

Result<LeagueChanges> SharedLeague::pull(Transaction& sql) {
  Result<LeagueChanges> changes = mirror_.pull(sql);
  CHICANE_TRY(changes);
  const HeldLeases held = parts_.league.view()->sharing->leases;
  const HeldLeases kept = leases_kept(held, changes->leases, server_id_);
  for (const auto& [championship, holder] : held) {
    if (!kept.contains(championship)) {
      spdlog::warn("{}: this server has lost its lease, and stands by", championship);
    }
  }
  set_leases(kept, hosted_championships(changes->leases, changes->now_us));
  return changes;
}

/// True if there is something to write.
bool SharedLeague::read() {
  bool is_due = false;
  const auto work = [&](Transaction& sql) -> Status {
    const Result<LeagueChanges> changes = pull(sql);
    CHICANE_TRY(changes);
    is_due = !due_leases(*parts_.league.view(), *changes).empty();
    return {};
  };
  return transact(SqlAccess::read, work) && (is_due || mirror_.has_things_to_push());
}

// A lease counts only once it has been committed, so taking over needs a second transaction.
void SharedLeague::write(const std::function<void()>& change) {
  if (const LeaseRows claimed = write_once(change); !claimed.empty()) {
    write_once([&] { take_over(claimed); });
  }
}

/// Gives the leases that the server has gained.
LeaseRows SharedLeague::write_once(const std::function<void()>& change) {
  bool has_changed = false;
  LeagueMirror::Pushed pushed;
  LeaseRows before;
  LeaseRows written;
  const auto work = [&](Transaction& sql) -> Status {
    lock_league(sql);
    const Result<LeagueChanges> changes = pull(sql);
    CHICANE_TRY(changes);
    has_changed = true;
    change();
    pushed = mirror_.push(sql);
    before = changes->leases;
    written = due_leases(*pushed.league, *changes);
    HeldLeases held = pushed.league->sharing->leases;
    for (const auto& [championship, lease] : written) {
      write_lease(sql, championship, lease);
      if (lease.holder.empty()) {
        held.erase(championship);
      }
    }
    set_leases(held, pushed.league->sharing->hosted);
    return {};
  };
  if (!transact(SqlAccess::write_rows, work)) {
    if (!has_changed) {
      change();
    }
    return {};
  }
  if (const Status confirmed = mirror_.confirm(pushed); !confirmed) {
    spdlog::error("{}", printable(confirmed.error().message));
  }
  for (const auto& [championship, lease] : written) {
    if (const auto known = before.find(championship); known != before.end()) {
      announce_since(*pushed.league, championship, known->second.announced, lease.announced,
                     parts_.listener);
    }
  }
  std::erase_if(written, [&](const auto& row) {
    const HeldLeases& held = pushed.league->sharing->leases;
    return row.second.holder.empty() ||
           (held.contains(row.first) && held.at(row.first) == server_id_);
  });
  return written;
}

LeaseRows SharedLeague::due_leases(const LeagueView& league, const LeagueChanges& changes) {
  if (!league.config) {
    return {};
  }
  const auto since = [](Clock::time_point then) {
    return std::chrono::floor<std::chrono::microseconds>(Clock::now() - then);
  };
  if (std::exchange(config_, league.config) != league.config) {
    config_read_us_ = changes.now_us - since(config_->read_at).count();
  }
  const std::shared_ptr<const RoomList> rooms = parts_.rooms.get();
  return lease_changes({.server_id = server_id_,
                        .league = league,
                        .rooms = *rooms,
                        .now_us = changes.now_us,
                        .config_read_us = config_read_us_,
                        .in_touch_for = since(is_up_ ? up_since_ : Clock::now()),
                        .is_recording = parts_.league.unrecorded() > 0,
                        .is_stopping = is_stopping_},
                       changes.leases);
}

void SharedLeague::set_leases(const HeldLeases& leases, const std::set<std::string>& hosted) {
  const std::shared_ptr<const LeagueSharing> sharing = parts_.league.view()->sharing;
  if (sharing->leases != leases || sharing->hosted != hosted) {
    parts_.league.set_sharing({sharing->locks, hosted, leases});
  }
}

void SharedLeague::take_over(const LeaseRows& claimed) {
  const std::shared_ptr<const LeagueSharing> sharing = parts_.league.view()->sharing;
  HeldLeases held = sharing->leases;
  for (const auto& [championship, lease] : claimed) {
    const Status applied =
        lease.configured_us == config_read_us_
            ? parts_.league.apply_config(championship)
            : fail("a newer config has set them, or this one is at odds with them");
    held[championship] = server_id_;
    spdlog::info("{}: this server runs the championship{}", championship,
                 applied ? "" : ", by the rules on record: " + printable(applied.error().message));
  }
  set_leases(held, sharing->hosted);
}

}  // namespace chicane
