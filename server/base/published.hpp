// A value that one thread replaces, and any thread reads. A reader gets an immutable snapshot,
// which it may keep for as long as it likes.
#pragma once

#include <memory>
#include <mutex>
#include <utility>

namespace chicane {

template <class T>
class Published {
 public:
  explicit Published(T value = {}) { set(std::move(value)); }

  std::shared_ptr<const T> get() const {
    const std::lock_guard lock(mutex_);
    return value_;
  }

  void set(T value) {
    std::shared_ptr<const T> next = std::make_shared<T>(std::move(value));
    const std::lock_guard lock(mutex_);
    value_.swap(next);  // The old one is freed outside the lock.
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const T> value_;
};

}  // namespace chicane
