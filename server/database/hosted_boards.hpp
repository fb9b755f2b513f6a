// The boards that this server's rooms offer, and to whom.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/database/entries.hpp"

namespace chicane {

struct HostedBoards {
  Witness server;
  std::vector<HostedBoard> offers;
  std::vector<RoomLock> locks;

  /// By a room that the viewer may see.
  bool is_offered(const BoardKey& key, const Viewer& viewer) const;

  /// The lock that an upload goes behind: that of a room which the uploader is a member of, or else
  /// an empty one if an open room offers the board. Nothing if the upload has no room to go to.
  std::optional<std::string> lock_for_upload(const BoardKey& key, const Viewer& uploader) const;

  /// For a lap that does not say where it was set: empty unless only locked rooms offer the board.
  std::string likely_lock(const BoardKey& key) const;

  std::optional<LockedRoom> room_behind(const std::string& lock) const {
    return lock.empty() ? std::nullopt : std::optional(LockedRoom{server.key, lock});
  }
};

}  // namespace chicane
