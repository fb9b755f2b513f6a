// Every lock that a server knows of: its own, and a copy of those in the shared database. Any
// thread may use it, and no question walks through the locks.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <span>

#include "server/access/room_lock.hpp"

namespace chicane {

struct KnownLock {
  /// The key, in hex, of the servers that govern it. That is the lock's own, unless its server has
  /// taken another key since.
  std::string owner;
  LockState state;
};

struct SharedLock {
  LockedRoom name;
  KnownLock lock;
};

enum class LockSharing : std::uint8_t { alone, shared };

/// Where locks are shared, the database has the last word. A server's own lock counts only while
/// the database has not heard of it, or has not yet judged the server's claim to it.
class KnownLocks {
 public:
  /// `server` is this server's key in hex.
  explicit KnownLocks(std::string server = {}, LockSharing sharing = LockSharing::alone)
      : server_(std::move(server)), trusts_own_(sharing == LockSharing::alone) {}

  const std::string& server() const { return server_; }

  std::optional<KnownLock> find(const LockedRoom& name) const;
  /// Whether it is that of any lock's password.
  bool has_member_key(const PublicKey& key) const;

  void set_own(std::span<const RoomLock> locks, LockClaims claims);

  /// Locks that are new in the database, or have changed there.
  void learn(std::span<const SharedLock> locks);
  /// All that the database had after it judged these claims has been learnt.
  void catch_up(LockClaims judged);

  /// Somebody waits for a lock, so the database should be asked soon.
  void ask_for_news() { wants_news_ = true; }
  bool take_wish_for_news() { return wants_news_.exchange(false); }

 private:
  std::optional<KnownLock> look_up(const LockedRoom& name) const;
  std::optional<KnownLock> look_up_own(const std::string& room) const;

  std::string server_;
  std::atomic<bool> wants_news_ = false;

  mutable std::mutex mutex_;
  /// Until the database has been read, locks.json may be out of date without anybody knowing.
  bool trusts_own_;
  std::map<std::string, RoomLock> own_;
  std::multimap<PublicKey, std::string> own_by_key_;
  LockClaims claims_;
  LockClaims judged_;
  std::map<LockedRoom, KnownLock> shared_;
  std::map<PublicKey, std::set<const LockedRoom*>> shared_by_key_;  // They point into `shared_`.
};

}  // namespace chicane
