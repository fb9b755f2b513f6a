// What the parts of a room share, and the few changes to it that several of them make.
#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "server/room/chat.hpp"
#include "server/room/drain.hpp"
#include "server/room/pause.hpp"
#include "server/room/programme.hpp"
#include "server/room/session.hpp"
#include "server/room/start_scheduler.hpp"

namespace chicane {

struct RoomState {
  SessionContext context;
  Programme programme;
  StartScheduler start;
  Membership membership;
  std::unique_ptr<Session> session;  // Null between sessions.
  Pause pause;                       // Never on between sessions.
  RoomChat chat;
  Drain drain;
  bool closed = false;
  bool has_had_session = false;

  const RoomSettings& settings() const { return context.settings; }
  /// Of the heat that this peer drives in or watches, or null.
  Authority* authority_of(PeerId peer) const;
  /// Whether the peer's car would drive on without it, as one does in real time.
  bool has_live_car(PeerId peer) const;

  /// Takes a member out of the room, and its car out of the session.
  void remove(PeerId peer, std::string_view why);
  /// Removes a member, and tells it why.
  void dismiss(PeerId peer, const message::Goodbye& goodbye);
  /// For a member whose connection broke. A live car waits for it to come back.
  void disconnect(PeerId peer, std::string_view why, Instant now);

  template <class... Args>
  void log(fmt::format_string<Args...> format, Args&&... args) const {
    context.observer.log(fmt::format(format, std::forward<Args>(args)...));
  }
};

}  // namespace chicane
