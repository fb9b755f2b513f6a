// Grants the snapshots that a room's members want, one at a time. That bounds the work and the
// bytes that clients can ask for.
#pragma once

#include <algorithm>
#include <chrono>

#include "server/room/room_state.hpp"

namespace chicane {

/// The least time between two snapshots for one client, and between any two of a room.
inline constexpr std::chrono::seconds client_snapshot_interval{2};
inline constexpr std::chrono::milliseconds room_snapshot_interval{20};

class SnapshotLimiter {
 public:
  /// Serves whoever had its last snapshot longest ago. Returns when to call it again.
  Instant update(RoomState& room, Instant now) {
    std::pair<const PeerId, Member>* first = nullptr;
    for (auto& entry : room.membership.members) {
      const auto& [peer, member] = entry;
      const Authority* authority = room.authority_of(peer);
      if (authority != nullptr && authority->wants_snapshot(peer) &&
          (first == nullptr || member.snapshot_from < first->second.snapshot_from)) {
        first = &entry;
      }
    }
    if (first == nullptr) {
      return never;
    }
    auto& [peer, member] = *first;
    if (now >= std::max(next_at_, member.snapshot_from)) {
      room.authority_of(peer)->grant_snapshot(peer);
      member.snapshot_from = now + client_snapshot_interval;
      next_at_ = now + room_snapshot_interval;
    }
    return now + room_snapshot_interval;
  }

 private:
  Instant next_at_{};
};

}  // namespace chicane
