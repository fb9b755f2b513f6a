// Who is in a room, who is expected back, and who else may come in.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "server/lockstep/outbox.hpp"
#include "server/room/room_settings.hpp"

namespace chicane {

inline constexpr std::size_t max_spectators = 64;

struct Member {
  Identity driver;
  std::string origin;
  bool spectator = false;
  /// It has loaded a track in this room, though perhaps not the present one.
  bool arrived = false;
  bool loaded = false;
  std::uint8_t car = 0;
  bool waiting = false;     // It does not want to start yet.
  Instant awaited_since{};  // To load, or to answer.
  Instant snapshot_from{};  // The earliest time for its next.

  bool drives() const { return loaded && !spectator; }
};

/// A driver whose car is still in the session.
struct Absentee {
  Identity driver;
  Instant until{};
};

/// The remote drivers of a room, counted.
struct Turnout {
  std::size_t loaded = 0;
  std::size_t waiting = 0;    // Of those.
  std::size_t reloading = 0;  // They were on the last track.
};

struct Membership {
  std::map<PeerId, Member> members;
  /// Under the peers that they had.
  std::map<PeerId, Absentee> absentees;

  std::optional<PeerId> member_named(std::string_view name) const;
  std::optional<PeerId> absentee_named(std::string_view name) const;
  std::optional<PeerId> former_peer_of(const Identity& driver) const;
  std::size_t spectators() const;
  Turnout turnout() const;

  /// Why there is no place for this driver or spectator.
  std::optional<message::Goodbye> objection_to(const Identity& driver, bool spectator,
                                               const RoomSettings& settings) const;
};

}  // namespace chicane
