// Who is in a room, and who is expected back.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "server/lockstep/outbox.hpp"

namespace chicane {

struct Member {
  Identity driver;
  std::string origin;
  std::string password;  // That it proved.
  bool spectator = false;
  ClientFeatures features;
  /// It has loaded a track in this room, though perhaps not the present one.
  bool arrived = false;
  bool loaded = false;
  std::uint8_t car = 0;
  bool waiting = false;     // It does not want to start yet.
  std::string follows;      // Whom a spectator wants to watch.
  Instant awaited_since{};  // To load, or to answer.
  Instant snapshot_from{};  // The earliest time for its next snapshot.
  Instant heartbeat_at{};

  bool drives() const { return loaded && !spectator; }
};

/// A driver whose car is still in the session.
struct Absentee {
  Identity driver;
  Instant until{};
};

/// The remote drivers of a room, counted.
struct DriverCounts {
  std::size_t loaded = 0;
  std::size_t waiting = 0;    // Of those.
  std::size_t reloading = 0;  // They were on the last track.
  std::size_t missing = 0;    // Of those who are expected.
};

struct Membership {
  std::map<PeerId, Member> members;
  /// Under the peers that they had.
  std::map<PeerId, Absentee> absentees;

  // These two take a name, or a key in hex.
  std::optional<PeerId> member_named(std::string_view name) const;
  std::optional<PeerId> absentee_named(std::string_view name) const;

  std::optional<PeerId> former_peer_of(const Identity& driver) const;
  std::size_t spectators() const;
  /// Remote ones, whether connected or expected back.
  bool has_drivers() const { return !absentees.empty() || members.size() > spectators(); }
  DriverCounts count_drivers(std::span<const PublicKey> expected = {}) const;
};

}  // namespace chicane
