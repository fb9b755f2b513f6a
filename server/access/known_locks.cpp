#include "server/access/known_locks.hpp"

#include <algorithm>

#include "shared/base/format.hpp"

namespace chicane {

std::optional<KnownLock> KnownLocks::find(const LockedRoom& name) const {
  const std::lock_guard guard(mutex_);
  return look_up(name);
}

bool KnownLocks::has_member_key(const PublicKey& key) const {
  const std::lock_guard guard(mutex_);
  const auto opens = [&](const LockedRoom& name) {
    const std::optional<KnownLock> lock = look_up(name);
    return lock && lock->state.member_key == key;
  };
  const auto [first, end] = own_by_key_.equal_range(key);
  const auto shared = shared_by_key_.find(key);
  return std::any_of(first, end, [&](const auto& own) { return opens({server_, own.second}); }) ||
         (shared != shared_by_key_.end() &&
          std::ranges::any_of(shared->second, [&](const auto* name) { return opens(*name); }));
}

void KnownLocks::set_own(std::span<const RoomLock> locks, LockClaims claims) {
  std::map<std::string, RoomLock> own;
  std::multimap<PublicKey, std::string> own_by_key;
  for (const RoomLock& lock : locks) {
    own.emplace(lock.room, lock);
    own_by_key.emplace(lock.member_key, lock.room);
  }
  const std::lock_guard guard(mutex_);
  own_.swap(own);
  own_by_key_.swap(own_by_key);
  claims_.swap(claims);
}

void KnownLocks::learn(std::span<const SharedLock> locks) {
  const std::lock_guard guard(mutex_);
  for (const auto& [name, lock] : locks) {
    auto& [kept_name, kept] = *shared_.try_emplace(name).first;
    if (const std::optional<PublicKey>& former = kept.state.member_key) {
      std::set<const LockedRoom*>& names = shared_by_key_[*former];
      names.erase(&kept_name);
      if (names.empty()) {
        shared_by_key_.erase(*former);
      }
    }
    kept = lock;
    if (lock.state.member_key) {
      shared_by_key_[*lock.state.member_key].insert(&kept_name);
    }
  }
}

void KnownLocks::catch_up(LockClaims judged) {
  const std::lock_guard guard(mutex_);
  judged_.swap(judged);
  trusts_own_ = true;
}

std::optional<KnownLock> KnownLocks::look_up(const LockedRoom& name) const {
  if (name.server == server_) {
    return look_up_own(name.room);
  }
  if (const auto shared = shared_.find(name); shared != shared_.end()) {
    return shared->second.owner == server_ ? look_up_own(name.room) : shared->second;
  }
  const auto own = own_.find(name.room);
  const bool was_own_key =
      own != own_.end() && std::ranges::any_of(own->second.server_keys, [&](const PublicKey& key) {
        return format_hex(key) == name.server;
      });
  return was_own_key ? look_up_own(name.room) : std::nullopt;
}

std::optional<KnownLock> KnownLocks::look_up_own(const std::string& room) const {
  const auto shared = shared_.find({server_, room});
  const auto own = own_.find(room);
  if (shared == shared_.end() && own == own_.end()) {
    return std::nullopt;
  }
  KnownLock lock{server_};
  if (shared != shared_.end()) {
    lock.state = shared->second.state;
  } else if (trusts_own_) {
    lock.state = {own->second.member_key, own->second.is_public};
  }
  if (const auto claim = claims_.find(room); claim != claims_.end()) {
    const auto judged = judged_.find(room);
    if (judged == judged_.end() || judged->second != claim->second) {
      lock.state = as_claimed(lock.state, claim->second);
    }
  }
  return lock;
}

}  // namespace chicane
