// Keeps the counter `rooms` right, while the allocator changes it too. The allocator adds 1 before
// it asks for a room, so a count that this server cannot explain is a promise of one. It does no
// I/O.
#pragma once

#include <deque>
#include <set>

#include "server/agones/game_server.hpp"
#include "server/room/client_event.hpp"

namespace chicane {

/// An allocation that has brought no room and no driver by then is taken back.
inline constexpr std::chrono::seconds allocation_limit{30};

class RoomCounter {
 public:
  /// What to add to the counter, which has just been read, now that these rooms are open.
  std::int64_t correction(const AgonesCounter& counter, const std::set<RoomId>& rooms, Instant now);
  /// The sidecar has accepted the last correction.
  void confirm();

  /// Whether there is no need to read the counter, which was last seen at this count.
  bool is_settled(std::int64_t count, const std::set<RoomId>& rooms) const;
  bool awaits_room() const { return !promises_.empty(); }

 private:
  std::int64_t explained() const;
  void explain(std::int64_t count, Instant now);

  // Each unit of the count is one of these three.
  std::set<RoomId> counted_;
  std::deque<Instant> promises_;  // When each was first seen.
  std::int64_t stale_ = 0;        // Its room has closed, or never came.

  std::set<RoomId> proposed_;  // The rooms that the last correction adds.
};

}  // namespace chicane
