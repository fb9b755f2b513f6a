#include <algorithm>

#include "server/access/known_locks.hpp"

namespace chicane {

bool Viewer::may_read(const LockedRoom& lock) const {
  if (!locks) {
    return false;
  }
  const std::optional<KnownLock> known = locks->find(lock);
  if (is_admin && locks->server() == (known ? known->owner : lock.server)) {
    return true;
  }
  return known &&
         (known->state.is_public || std::ranges::any_of(member_keys, [&](const PublicKey& key) {
            return known->state.member_key == key;
          }));
}

bool Viewer::may_read(std::string_view locked_room) const {
  return is_admin || (locks && may_read(LockedRoom{locks->server(), std::string(locked_room)}));
}

bool Viewer::is_locked_out(const LockedRoom& room) const {
  return locks && locks->find(room) && !may_read(room);
}

bool Viewer::is_locked_out(std::string_view room) const {
  return locks && is_locked_out(LockedRoom{locks->server(), std::string(room)});
}

}  // namespace chicane
