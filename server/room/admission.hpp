// Who may be in a room. Keys, bans and passwords have been checked before a client gets here.
#pragma once

#include <optional>
#include <string>

#include "server/room/client_event.hpp"
#include "server/room/room_state.hpp"

namespace chicane {

inline constexpr std::size_t max_spectators = 64;

class Admission {
 public:
  explicit Admission(RoomState& room) : room_(&room) {}

  /// Makes the client a member and sends it the track and the cars, or tells it why not.
  void admit(PeerId peer, client_event::Admit client, Instant now);
  /// Why a driver who has no car yet cannot have one: the room's last session has begun.
  std::optional<message::Goodbye> refusal_of_latecomer() const;

  /// Sends away the drivers whose next session could not be stored. True if there were any.
  bool dismiss_unaffordable();
  /// After a change of settings or entries, gives the entrants their names, and sends away those
  /// who would no longer be let in.
  void dismiss_ineligible();

 private:
  std::string name_for(const Identity& driver, bool spectator) const;
  std::optional<message::Goodbye> season_refusal(const Identity& driver, bool spectator) const;
  std::optional<PeerId> peer_displaced_by(const client_event::Admit& client) const;
  std::optional<message::Goodbye> refusal_of(const client_event::Admit& client) const;
  std::optional<message::Goodbye> storage_refusal(const std::string& origin) const;

  RoomState* room_;
};

}  // namespace chicane
