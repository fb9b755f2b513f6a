#include "server/database/lock_changes.hpp"

#include <algorithm>

#include "server/database/audiences.hpp"
#include "server/database/names.hpp"
#include "server/database/revisions.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::size_t locks_per_statement = 500;

struct StoredLock {
  KnownLock lock;
  /// When the server that set it read its settings. 0 if it is from no room's settings.
  Microseconds set_us = 0;
};

using StoredLocks = std::map<std::string, StoredLock>;  // By room.

/// From the columns `owner`, `member_key` and `is_public`.
KnownLock lock_from(const SqlRow& row) {
  return {
      row[0],
      {row[1].empty() ? std::nullopt : std::optional(sql_key(row[1])), sql_number(row[2]) != 0}};
}

std::vector<SharedLock> select_locks(Transaction& sql, const std::string& condition,
                                     Transaction::Values values) {
  std::vector<SharedLock> locks;
  for (const SqlRow& row : sql.run(
           "SELECT owner, member_key, is_public, server, room FROM audiences WHERE " + condition,
           values)) {
    locks.push_back({{row[3], row[4]}, lock_from(row)});
  }
  return locks;
}

std::string key_column(const LockState& state) {
  return state.member_key ? format_hex(*state.member_key) : "";
}

StoredLocks read_stored_locks(Transaction& sql, const std::string& server,
                              std::span<const std::string> rooms) {
  StoredLocks stored;
  while (!rooms.empty()) {
    const auto some = rooms.first(std::min(rooms.size(), locks_per_statement));
    std::vector<SqlValue> values{server};
    std::string marks;
    for (const std::string& room : some) {
      values.emplace_back(room);
      marks += fmt::format("{}${}", marks.empty() ? "" : ", ", values.size());
    }
    for (const SqlRow& row : sql.run_with(
             fmt::format(R"(SELECT owner, member_key, is_public, set_us, room FROM audiences
                                     WHERE server = $1 AND id > 0 AND room IN ({}))",
                         marks),
             values)) {
      stored[row[4]] = {lock_from(row), sql_number(row[3])};
    }
    rooms = rooms.subspan(some.size());
  }
  return stored;
}

/// The locks that the room had under the server's former keys change with it.
void store_lock(Transaction& sql, const LockedRoom& name, const LockState& state,
                Microseconds set_us) {
  audience_in(sql, name);
  sql.run(R"(UPDATE audiences
             SET owner = $1, member_key = $3, is_public = $4, set_us = $5, revision = $6
             WHERE (owner = $1 OR server = $1) AND room = $2)",
          {name.server, name.room, key_column(state), std::int64_t{state.is_public}, set_us,
           next_revision(sql, "locks")});
}

void replace_lock(Transaction& sql, const LockedRoom& name, const LockState& former,
                  const LockState& state, Microseconds set_us) {
  sql.run("INSERT INTO former_locks VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
          {name.server, name.room, key_column(former), std::int64_t{former.is_public}});
  store_lock(sql, name, state, set_us);
}

bool was_replaced(Transaction& sql, const LockedRoom& name, const LockState& state) {
  return !sql.run(R"(SELECT room FROM former_locks
                     WHERE owner = $1 AND room = $2 AND member_key = $3 AND is_public = $4)",
                  {name.server, name.room, key_column(state), std::int64_t{state.is_public}})
              .empty();
}

bool is_claimed(Transaction& sql, const LockedRoom& name, const LockState& state) {
  return !sql.run(R"(SELECT room FROM lock_claims JOIN enrolments ON enrolments.id = server
                     WHERE key = $1 AND room = $2 AND member_key IN ($3, '') AND is_public = $4
                     LIMIT 1)",
                  {name.server, name.room, key_column(state), std::int64_t{state.is_public}})
              .empty();
}

/// The latest settings win. But a server that starts with settings that were replaced before may be
/// a straggler of an update, and so waits while any server runs with the current ones. False then.
bool judge_claim(Transaction& sql, const LockedRoom& name, const StoredLock& stored,
                 const LockState& claim, const ClaimOrigin& origin) {
  const LockState& current = stored.lock.state;
  const LockState wanted = as_claimed(current, claim);
  if (origin.since_us < stored.set_us || (wanted == current && stored.set_us != 0)) {
    return true;
  }
  const bool only_hides = wanted.member_key == current.member_key && !wanted.is_public;
  if (wanted == current) {
    store_lock(sql, name, wanted, origin.since_us);
  } else if (origin.since_us > stored.set_us &&
             (origin.is_change || !was_replaced(sql, name, wanted))) {
    replace_lock(sql, name, current, wanted, origin.since_us);
  } else if (only_hides || !is_claimed(sql, name, current)) {
    // With the time unchanged, a server that was only cut off can take the lock back.
    replace_lock(sql, name, current, wanted, stored.set_us);
  } else {
    return false;
  }
  return true;
}

std::vector<std::string> enrol_claims(Transaction& sql, const HostedBoards& hosted) {
  std::vector<std::string> rooms;
  sql.run("DELETE FROM lock_claims WHERE server = $1", {hosted.server_id});
  for (const auto& [room, claim] : hosted.claims) {
    rooms.push_back(room);
    sql.run("INSERT INTO lock_claims VALUES ($1, $2, $3, $4)",
            {hosted.server_id, room, key_column(claim), std::int64_t{claim.is_public}});
  }
  const StoredLocks stored = read_stored_locks(sql, hosted.server.key, rooms);
  std::vector<std::string> waiting;
  for (const auto& [room, claim] : hosted.claims) {
    const LockedRoom name{hosted.server.key, room};
    const ClaimOrigin& origin = hosted.claim_origins.at(room);
    if (const auto known = stored.find(room); known != stored.end()) {
      if (!judge_claim(sql, name, known->second, claim, origin)) {
        waiting.push_back(room);
      }
    } else if (claim.member_key) {
      store_lock(sql, name, claim, origin.since_us);
    }
  }
  return waiting;
}

/// In a shared database, locks.json only fills in what is missing.
void enrol_kept_locks(Transaction& sql, const HostedBoards& hosted,
                      std::span<const RoomLock> locks) {
  std::vector<std::string> rooms(locks.size());
  std::ranges::transform(locks, rooms.begin(), &RoomLock::room);
  StoredLocks stored = read_stored_locks(sql, hosted.server.key, rooms);
  for (const RoomLock& lock : locks) {
    const StoredLock& known = stored[lock.room];
    const LockState kept{lock.member_key, lock.is_public};
    if (hosted.is_alone() ? known.lock.state != kept : !known.lock.state.member_key) {
      store_lock(sql, {hosted.server.key, lock.room}, kept, 0);
    }
  }
}

/// Makes what was stored under a former key open as the room's lock does now.
void inherit_lock(Transaction& sql, const LockedRoom& former, const std::string& owner) {
  audience_in(sql, former);
  sql.run(R"(UPDATE audiences SET revision = $4, (owner, member_key, is_public) =
               (SELECT server, member_key, is_public FROM audiences
                WHERE server = $3 AND room = $2 AND id > 0)
             WHERE (server = $1 OR owner = $1) AND room = $2)",
          {former.server, former.room, owner, next_revision(sql, "locks")});
}

void enrol_former_keys(Transaction& sql, const std::string& server,
                       std::span<const RoomLock> locks) {
  std::map<std::string, std::vector<std::string>> rooms_by_key;
  for (const RoomLock& lock : locks) {
    for (const PublicKey& key : lock.server_keys) {
      rooms_by_key[format_hex(key)].push_back(lock.room);
    }
  }
  rooms_by_key.erase(server);
  for (const auto& [former, rooms] : rooms_by_key) {
    StoredLocks stored = read_stored_locks(sql, former, rooms);
    for (const std::string& room : rooms) {
      if (stored[room].lock.owner != server) {
        inherit_lock(sql, {former, room}, server);
      }
    }
  }
}

std::vector<RoomLock> changed_since(std::span<const RoomLock> before,
                                    std::span<const RoomLock> locks) {
  std::map<std::string_view, const RoomLock*> known;
  for (const RoomLock& lock : before) {
    known[lock.room] = &lock;
  }
  std::vector<RoomLock> changed;
  std::ranges::copy_if(locks, std::back_inserter(changed), [&](const RoomLock& lock) {
    const auto found = known.find(lock.room);
    return found == known.end() || *found->second != lock;
  });
  return changed;
}

}  // namespace

std::vector<std::string> enrol_locks(Transaction& sql, const HostedBoards& hosted,
                                     std::span<const RoomLock> before) {
  std::vector<std::string> waiting =
      hosted.is_alone() ? std::vector<std::string>() : enrol_claims(sql, hosted);
  const std::vector<RoomLock> changed = changed_since(before, hosted.locks);
  enrol_kept_locks(sql, hosted, changed);
  enrol_former_keys(sql, hosted.server.key, changed);
  return waiting;
}

void fill_in_lock(Transaction& sql, const LockedRoom& name, const LockState& state) {
  StoredLocks stored = read_stored_locks(sql, name.server, {&name.room, 1});
  if (state.member_key && !stored[name.room].lock.state.member_key) {
    store_lock(sql, name, state, 0);
  }
}

std::vector<SharedLock> read_locks_of(Transaction& sql, std::int64_t audience) {
  return select_locks(sql, "id = $1 ORDER BY server, room", {audience});
}

std::vector<SharedLock> read_changed_locks(Transaction& sql, std::int64_t after,
                                           std::int64_t last) {
  return select_locks(sql, "revision > $1 AND revision <= $2 AND id > 0", {after, last});
}

}  // namespace chicane
