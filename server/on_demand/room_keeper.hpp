// Opens the rooms that are made on demand on this server, and closes those that stay empty.
#pragma once

#include <map>
#include <optional>

#include "server/base/worker.hpp"
#include "server/config/config.hpp"
#include "server/on_demand/lock_keeper.hpp"
#include "server/runtime/room_manager.hpp"

namespace chicane {

class RoomKeeper {
 public:
  /// The references outlive it.
  RoomKeeper(RoomManager& rooms, Leaderboard& leaderboard, std::filesystem::path data,
             const KeyPair& key);
  /// Closes the rooms that are left, since none outlives its server.
  ~RoomKeeper();
  RoomKeeper(const RoomKeeper&) = delete;
  RoomKeeper& operator=(const RoomKeeper&) = delete;

  // These are for any thread.
  /// They also apply to the rooms that are open.
  void set_limits(const NewRoomsConfig& limits);
  std::size_t free_places() const;
  /// It may wait for the disk. When it returns, the room can be joined.
  Status open(RoomSettings room);

 private:
  void close_empty_rooms();
  void close(const RegisteredRoom& room, const std::string& why);

  RoomManager* rooms_;
  KeyPair key_;
  LockKeeper locks_;
  std::atomic<std::size_t> max_rooms_ = 0;
  std::atomic<int> empty_s_ = 0;

  // These two belong to whoever holds the rooms' changes.
  std::map<RoomId, Instant> last_driven_;
  std::optional<Worker> worker_;  // From the first room on.
};

}  // namespace chicane
