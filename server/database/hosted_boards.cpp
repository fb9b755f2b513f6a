#include "server/database/hosted_boards.hpp"

#include <algorithm>

namespace chicane {

bool HostedBoards::is_offered(const BoardKey& key, const Viewer& viewer) const {
  return std::ranges::any_of(offers, [&](const HostedBoard& offer) {
    return offer.board.key == key && (offer.lock.empty() || viewer.may_read(offer.lock));
  });
}

std::optional<std::string> HostedBoards::lock_for_upload(const BoardKey& key,
                                                         const Viewer& uploader) const {
  std::optional<std::string> open;
  for (const auto& [board, lock] : offers) {
    if (board.key != key) {
      continue;
    }
    if (lock.empty()) {
      open = lock;
    } else if (const auto known = std::ranges::find(locks, lock, &RoomLock::room);
               known != locks.end() && uploader.is_member(*known)) {
      return lock;
    }
  }
  return open;
}

std::string HostedBoards::likely_lock(const BoardKey& key) const {
  const auto first = std::ranges::find(offers, key, [](auto& offer) { return offer.board.key; });
  return first == offers.end() ? "" : lock_for_upload(key, {}).value_or(first->lock);
}

}  // namespace chicane
