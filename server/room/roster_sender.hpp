// Tells a room's members who is there, when that changes, at a rate that they cannot raise.
#pragma once

#include <chrono>

#include "server/room/room_state.hpp"

namespace chicane {

inline constexpr std::chrono::milliseconds roster_interval{250};
/// During a session rosters also keep to 4 kbit/s, since frames wait behind them.
inline constexpr std::chrono::milliseconds roster_byte_interval{2};

message::Roster roster_of(const RoomState& room);

class RosterSender {
 public:
  /// The start or the end of a session is told at once. Returns when to call it again.
  Instant update(const RoomState& room, Instant now);
  /// Just before a time trial ends, whose last laps are in no other message.
  void send_last(const RoomState& room);

 private:
  /// Gives how many bytes it sent to each member.
  std::size_t send_changes(const RoomState& room);

  message::Roster sent_;
  Instant next_at_{};
};

}  // namespace chicane
