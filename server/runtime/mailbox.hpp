// How the server's threads hand things to each other. Any thread may put, and one takes.
// It has no limit of its own: the taker empties it on every pass, and what fills it has passed the
// rates of server/net/connection_policy.hpp.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include "server/base/take_all.hpp"
#include "shared/net/transport.hpp"

namespace chicane {

template <class Item>
class Mailbox {
 public:
  /// An item that is not `urgent` waits until the taker comes by.
  void put(Item item, bool urgent = true) {
    {
      const std::lock_guard lock(mutex_);
      items_.push_back(std::move(item));
      urgent_ = urgent_ || urgent;
    }
    if (urgent) {
      filled_.notify_one();
    }
  }

  std::vector<Item> take() {
    const std::lock_guard lock(mutex_);
    urgent_ = false;
    return take_all(items_);
  }

  /// Waits for an urgent item, or until the steady clock reads `deadline`.
  void wait_until(Instant deadline) {
    std::unique_lock lock(mutex_);
    filled_.wait_until(lock, std::chrono::steady_clock::time_point(deadline),
                       [this] { return urgent_; });
  }

  std::vector<Item> take_by(Instant deadline) {
    wait_until(deadline);
    return take();
  }

 private:
  std::mutex mutex_;
  std::condition_variable filled_;
  std::vector<Item> items_;
  bool urgent_ = false;
};

}  // namespace chicane
