// What a server tells the database of itself: the boards that its rooms offer, and to whom.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/database/entries.hpp"

namespace chicane {

/// When a server began to make a claim to a lock.
struct ClaimOrigin {
  Microseconds since_us = 0;  // Since 1970.
  /// The server saw the setting change. One that it started with may be from an old config.
  bool is_change = false;
};

struct HostedBoards {
  Witness server;
  /// It tells apart the servers of a fleet. A server that has the database to itself has none.
  std::string server_id;
  std::vector<HostedBoard> offers;
  std::vector<RoomLock> locks;
  LockClaims claims;
  std::map<std::string, ClaimOrigin> claim_origins;  // By room.

  bool is_alone() const { return server_id.empty(); }

  /// For a lap that does not say where it was set: empty unless only locked rooms offer the board.
  std::string likely_lock(const BoardKey& key) const;

  std::optional<LockedRoom> room_behind(const std::string& lock) const {
    return lock.empty() ? std::nullopt : std::optional(LockedRoom{server.key, lock});
  }
};

}  // namespace chicane
