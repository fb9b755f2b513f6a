// The shared bans in the database.
#pragma once

#include "server/access/ban_record.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

/// Stores those that are later than what the database has. It gives what that then has for each.
std::vector<BanChange> store_ban_changes(Transaction& sql, std::span<const BanChange> changes);

/// Those whose revision is above `after`.
std::vector<BanChange> read_ban_changes(Transaction& sql, std::int64_t after);

}  // namespace chicane
