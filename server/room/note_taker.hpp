// Keeps the notes of a shared real-time session up to date, so that it can be resumed.
#pragma once

#include <chrono>

#include "server/room/room_state.hpp"

namespace chicane {

/// Of all that a session on this track must keep from its first tick to its last.
std::string settings_digest(const RoomSettings& settings, std::string_view track_id,
                            const RaceSettings& session, const Fixture* fixture);

class NoteTaker {
 public:
  /// Tells the observer if anything has changed. There is a session.
  void update(const RoomState& room, Instant now);
  static void write(const RoomState& room);

 private:
  bool was_paused_ = false;
  Instant heartbeat_at_{};
};

}  // namespace chicane
