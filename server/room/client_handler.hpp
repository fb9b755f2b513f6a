// Acts on what a room's members send, and on their silence.
#pragma once

#include <chrono>
#include <string_view>

#include "server/room/admission.hpp"

namespace chicane {

/// At stepped pace, a driver who keeps the others waiting for this long is dropped.
inline constexpr std::chrono::seconds answer_limit{10};

class ClientHandler {
 public:
  ClientHandler(RoomState& room, Admission& admission) : room_(&room), admission_(&admission) {}

  /// Ignores all but `Admit` for a peer that is not in the room.
  void take(const ClientEvent& event, Instant now);
  Status kick(std::string_view name, std::string_view reason);

  /// Sends everybody the present round's track and cars, and waits for them to be loaded.
  void send_welcome(Instant now);
  /// Drops those who have kept the room waiting too long. Returns when to call it again.
  Instant drop_laggards(Instant now);
  /// Returns when to call it again.
  Instant send_heartbeats(Instant now);
  /// Retires the cars of those who have not come back in time.
  void retire_absentees(Instant now);
  /// The time of a pause is not held against them.
  void extend_absences(Instant now);

 private:
  void receive(PeerId peer, const Message& message, Instant now);
  void receive_ready(PeerId peer, Member& member, const message::Ready& ready);
  void enter_session(PeerId peer, const Member& member);
  bool holds_up_heat(PeerId peer) const;

  RoomState* room_;
  Admission* admission_;
};

}  // namespace chicane
