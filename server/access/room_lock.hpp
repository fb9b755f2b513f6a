// Who may see what a room with a password has stored.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "shared/crypto/identity.hpp"

namespace chicane {

struct RoomLock {
  std::string room;
  /// Of the room's latest password; see `member_key`.
  PublicKey member_key{};
  /// Everybody may read what the room stored. Only members may join it or upload to it.
  bool is_public = false;
  /// Each key that the server has had since the room was locked. The leaderboard knows a room by
  /// one.
  std::vector<PublicKey> server_keys;

  bool operator==(const RoomLock&) const = default;
};

/// A lock as a shared database knows it. The servers of a fleet have one key, and so share theirs.
struct LockedRoom {
  std::string server;  // Its key, in hex.
  std::string room;

  auto operator<=>(const LockedRoom&) const = default;
};

/// Whoever has made a request. By default it is a stranger to a server with no public lock.
struct Viewer {
  /// The locks that it has the password of, and the public ones.
  std::vector<std::string> readable_rooms;
  /// What it has proved.
  std::vector<PublicKey> member_keys;
  /// As `readable_rooms`, of all the servers that share the database.
  std::vector<LockedRoom> readable_locks;

  bool may_read(const LockedRoom& lock) const {
    return std::ranges::find(readable_locks, lock) != readable_locks.end();
  }
  bool may_read(std::string_view locked_room) const {
    return std::ranges::find(readable_rooms, locked_room) != readable_rooms.end();
  }
  bool is_member(const RoomLock& lock) const {
    return std::ranges::find(member_keys, lock.member_key) != member_keys.end();
  }
};

}  // namespace chicane
