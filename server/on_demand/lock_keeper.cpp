#include "server/on_demand/lock_keeper.hpp"

#include <spdlog/spdlog.h>

#include "server/access/room_locks.hpp"
#include "server/database/made_rooms.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// Each takes up to 300 bytes of locks.json, which a server must be able to read when it starts.
constexpr std::size_t max_kept_locks = 40'000;

}  // namespace

LockKeeper::LockKeeper(RoomManager& rooms, Leaderboard& leaderboard, std::filesystem::path data,
                       const PublicKey& server_key)
    : rooms_(&rooms), leaderboard_(&leaderboard), data_(std::move(data)), server_key_(server_key) {}

Result<std::vector<RoomLock>> LockKeeper::save_with(const RoomSettings& room) const {
  std::vector<RoomLock> locks = rooms_->list()->locks;
  if (room.password.empty()) {
    return locks;
  }
  if (locks.size() >= max_kept_locks) {
    return fail("the server keeps as many passwords as it can, and now makes only open rooms");
  }
  revise_lock(locks, room.name, room.password, std::nullopt);
  add_server_key(locks, server_key_);
  if (const Status saved = save_room_locks(data_, locks); !saved) {
    spdlog::error("{}", printable(saved.error().message));
    return fail("the server cannot store the room's lock");
  }
  return locks;
}

void LockKeeper::drop_unused() {
  if (unraced_.empty() || !leaderboard_->is_database_up()) {
    return;
  }
  Store store(leaderboard_->database());
  std::erase_if(unraced_, [&](const std::string& room) {
    const Result<bool> is_dropped = store.transact(SqlAccess::write, drop_lock_without_laps,
                                                   LockedRoom{format_hex(server_key_), room});
    if (is_dropped && *is_dropped) {
      forget(room);
    }
    return static_cast<bool>(is_dropped);
  });
}

void LockKeeper::forget(const std::string& room) {
  const auto changing = rooms_->hold_changes();
  std::vector<RoomLock> locks = rooms_->list()->locks;
  std::erase_if(locks, [&](const RoomLock& lock) { return lock.room == room; });
  // If this fails, the next change of a lock mends the file.
  std::ignore = save_room_locks(data_, locks);
  rooms_->set_locks(std::move(locks));
}

}  // namespace chicane
