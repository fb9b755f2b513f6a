// The rooms that were made on demand: which of them each address has lately asked for, so that its
// limits hold across a fleet, and their locks.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "server/access/room_lock.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

struct RoomClaim {
  std::string room;
  std::chrono::seconds made_at{};  // Since 1970.
};

/// `maker` is a digest of an address. Other transactions that ask about it wait until this one
/// ends. Only for PostgreSQL.
std::vector<RoomClaim> lock_claims_of(Transaction& sql, const std::string& maker);

// These say nothing, and return true so that `Store::transact` takes them.
bool add_claim(Transaction& sql, const std::string& maker, const RoomClaim& claim);
bool remove_claim(Transaction& sql, const std::string& maker, const std::string& room);
bool remove_claims_before(Transaction& sql, std::chrono::seconds time);

/// Of a room that has closed without a session. False if a lap is behind it, so that it must stay.
bool drop_lock_without_laps(Transaction& sql, const LockedRoom& lock);

}  // namespace chicane
