// Takes a room through its programme: it starts each session when it is due, and ends it when it
// is over or everybody has left.
#pragma once

#include <chrono>

#include "server/room/client_handler.hpp"
#include "shared/base/random.hpp"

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

  /// Whether the race is left to house drivers, whom nobody should have to wait for.
  bool would_give_way() const;
  /// Stops such a race if a remote driver is waiting, so that it starts again with that driver.
  void give_way_to_newcomer(Instant now);

  /// For a room that has just opened. The session is paused, and its remote drivers are absent.
  void resume_session(InterruptedSession interrupted, Instant now);
  /// Closes the room, and leaves its session for the server's next start.
  void suspend(const message::Goodbye& goodbye);

  /// Where it stands, if there is one. The programme stays where it is.
  void end_session(Settlement settlement = Settlement::none);
  /// For a session that has run its course.
  void finish_session(Instant now);
  /// Ends the session that is under way, or else passes over the next.
  Status skip(Instant now);
  /// Why a championship has no next session just now, if that is so.
  Status check_season() const;
  void close(const message::Goodbye& goodbye);
  /// Between sessions.
  void reconfigure(RoomSettings settings, Instant now);

 private:
  void follow_plan(Instant now);
  std::vector<PublicKey> remote_regulars() const;
  void start_session();
  /// To the next session of the programme. After the last one, a room that runs once closes.
  void move_on(Instant now);

  RoomState* room_;
  Admission* admission_;
  ClientHandler* clients_;
  Random random_{room_->settings().seed};
  Instant abandon_at_ = never;
  Instant next_look_for_newcomer_{};
};

}  // namespace chicane
