// Who may see what a room with a password has stored.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/crypto/identity.hpp"

namespace chicane {

struct RoomLock {
  std::string room;
  /// Of the room's latest password; see `member_key`.
  PublicKey member_key{};
  /// Everybody may read what the room stored. Only members may join it or upload to it.
  bool is_public = false;
  /// Each key that the server has had since the room was locked. The leaderboard knows a room by
  /// one.
  std::vector<PublicKey> server_keys;

  bool operator==(const RoomLock&) const = default;
};

/// A lock as a shared database knows it. The servers of a fleet have one key, and so share theirs.
struct LockedRoom {
  std::string server;  // Its key, in hex.
  std::string room;

  auto operator<=>(const LockedRoom&) const = default;
};

/// Who may read behind a lock.
struct LockState {
  /// There is none if the password is not known.
  std::optional<PublicKey> member_key;
  bool is_public = false;

  bool operator==(const LockState&) const = default;
};

/// What the settings of a server's rooms say of their locks, by room. Nothing else changes a shared
/// lock. An open room with `public = true` has one without a key, which leaves the password alone.
using LockClaims = std::map<std::string, LockState, std::less<>>;

inline LockState as_claimed(const LockState& before, const LockState& claim) {
  return {claim.member_key ? claim.member_key : before.member_key, claim.is_public};
}

class KnownLocks;

/// Whoever has made a request. By default it is a stranger to a server with no public lock.
struct Viewer {
  /// What it has proved.
  std::vector<PublicKey> member_keys;
  /// It has the admin token, which opens every lock of this server's key. `{.is_admin = true}` sees
  /// all of this server's rooms.
  bool is_admin = false;
  std::shared_ptr<const KnownLocks> locks;

  /// A lock that is not known yet opens only for its server's admin.
  bool may_read(const LockedRoom& lock) const;
  /// Of this server's key.
  bool may_read(std::string_view locked_room) const;

  /// Whether the room is known to have had a lock, and that keeps the viewer out.
  bool is_locked_out(const LockedRoom& room) const;
  bool is_locked_out(std::string_view room) const;
};

}  // namespace chicane
