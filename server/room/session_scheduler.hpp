// Takes a room through its programme: it starts each session when it is due, and ends it when it
// is over or everybody has left.
#pragma once

#include <chrono>

#include "server/room/client_handler.hpp"

namespace chicane {

/// A round that everybody has left is given up after this long.
inline constexpr std::chrono::seconds desertion_limit{30};

class SessionScheduler {
 public:
  SessionScheduler(RoomState& room, Admission& admission, ClientHandler& clients)
      : room_(&room), admission_(&admission), clients_(&clients) {}

  // These two return when to call them again.
  Instant start_when_due(Instant now);
  Instant watch_for_desertion(Instant now);

  /// Where it stands, if there is one.
  void end_session();
  /// To the next session of the programme. After the last one, a room that runs once closes.
  void move_on(Instant now);
  void close(const message::Goodbye& goodbye);
  /// Between sessions.
  void reconfigure(RoomSettings settings, Instant now);

 private:
  void start_session();

  RoomState* room_;
  Admission* admission_;
  ClientHandler* clients_;
  Random random_{room_->settings().seed};
  Instant abandon_at_ = never;
};

}  // namespace chicane
