// Who may see a lap. Each lap has an audience: everybody, or the readers of a locked room. A driver
// has a best lap for each, and a viewer is shown the best of those that it may see.
#pragma once

#include <span>

#include "server/database/entries.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

inline constexpr std::int64_t everybody = 0;

using Audiences = std::vector<std::int64_t>;

Audiences audiences_of(Transaction& sql, const Viewer& viewer);

/// It makes one that nobody is in, for a room whose lock is not known.
std::int64_t audience_in(Transaction& sql, const std::optional<LockedRoom>& room);

/// Brings the server's rooms up to date with their passwords, and with whether they are public.
void enrol_locks(Transaction& sql, const std::string& server, std::span<const RoomLock> locks);

/// A board's row, and the lock of a room that offers it.
struct Offer {
  std::int64_t board = 0;
  std::optional<LockedRoom> lock;
};

/// Replaces what the server has offered. That decides who is shown a board that has no laps.
void enrol_offers(Transaction& sql, const std::string& server, std::span<const Offer> offers);

/// For laps from before there were audiences, once for each server, after `enrol_offers`. Those of
/// a board that only locked rooms offer go to the readers of those rooms.
void lock_inherited_laps(Transaction& sql, const std::string& server,
                         std::span<const Offer> offers);

}  // namespace chicane
