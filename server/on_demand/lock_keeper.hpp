// The locks of the rooms that are made on demand. One stays for good if anything is behind it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/leaderboard/leaderboard.hpp"
#include "server/runtime/room_manager.hpp"

namespace chicane {

class LockKeeper {
 public:
  /// The references outlive it.
  LockKeeper(RoomManager& rooms, Leaderboard& leaderboard, std::filesystem::path data,
             const PublicKey& server_key);

  /// The server's locks with that of a new room, which is then on disk. The caller holds the
  /// rooms' changes.
  Result<std::vector<RoomLock>> save_with(const RoomSettings& room) const;

  // These two are for one thread at a time.
  /// A locked room has closed without a session. A member may still have uploaded a lap to it.
  void note_unraced(std::string room) { unraced_.push_back(std::move(room)); }
  /// It may wait for the database. What it cannot settle now is left for the next call.
  void drop_unused();

 private:
  void forget(const std::string& room);

  RoomManager* rooms_;
  Leaderboard* leaderboard_;
  std::filesystem::path data_;
  PublicKey server_key_;
  std::vector<std::string> unraced_;
};

}  // namespace chicane
