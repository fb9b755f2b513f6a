// Decides when the server asks to be Ready, and when to be Allocated. It does no I/O.
#pragma once

#include "server/agones/room_counter.hpp"

namespace chicane {

/// A request that has not taken effect by then is made again.
inline constexpr std::chrono::seconds request_limit{3};
/// A server must have been idle for this long to be Ready again. It covers the age of the rooms'
/// published status.
inline constexpr std::chrono::seconds idle_settling{1};

struct ServerActivity {
  std::set<RoomId> rooms_on_demand;
  /// Somebody drives, a room is promised, or the server drains.
  bool is_needed = false;
  bool has_undelivered = false;
};

class Allocation {
 public:
  /// The state to ask for now, if any.
  std::optional<GameServerState> update(const GameServer& server, const ServerActivity& activity,
                                        Instant now);
  /// The sidecar has accepted this request.
  void confirm(GameServerState state, Instant now);

 private:
  struct Request {
    GameServerState state{};
    Instant at{};
  };

  void note_allocations(const GameServer& server, const ServerActivity& activity, Instant now);
  GameServerState wanted_state(const GameServer& server, const ServerActivity& activity,
                               Instant now);

  std::optional<Request> pending_;
  bool has_asked_for_ready_ = false;
  GameServerState last_state_ = GameServerState::starting;
  std::string last_allocated_;
  bool awaits_own_allocation_ = false;
  std::set<RoomId> known_rooms_;
  Instant held_until_{};  // For whoever the last allocation was made for.
  Instant idle_from_{};
};

}  // namespace chicane
