// The locks in the database, and which server may change one. docs/privacy.md has the rules.
#pragma once

#include "server/access/known_locks.hpp"
#include "server/database/hosted_boards.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

/// Brings the locks up to date with the server's, which were `before` at its last call. It gives
/// the rooms whose claims must wait until other servers have stopped.
std::vector<std::string> enrol_locks(Transaction& sql, const HostedBoards& hosted,
                                     std::span<const RoomLock> before);

/// For a lock from another database. It changes nothing if the room's password is known.
void fill_in_lock(Transaction& sql, const LockedRoom& name, const LockState& state);

/// Those whose readers are in the audience.
std::vector<SharedLock> read_locks_of(Transaction& sql, std::int64_t audience);

/// Those whose revision is above `after`, up to and with `last`.
std::vector<SharedLock> read_changed_locks(Transaction& sql, std::int64_t after, std::int64_t last);

}  // namespace chicane
