#include "server/agones/room_counter.hpp"

#include <algorithm>

namespace chicane {

std::int64_t RoomCounter::explained() const {
  return std::ssize(counted_) + std::ssize(promises_) + stale_;
}

// The count is lower than expected after a correction whose answer was lost, or one from outside.
void RoomCounter::explain(std::int64_t count, Instant now) {
  while (explained() < count) {
    promises_.push_back(now);
  }
  while (explained() > count) {
    if (stale_ > 0) {
      --stale_;
    } else if (!counted_.empty()) {
      counted_.erase(counted_.begin());
    } else {
      promises_.pop_front();
    }
  }
}

std::int64_t RoomCounter::correction(const AgonesCounter& counter, const std::set<RoomId>& rooms,
                                     Instant now) {
  // No allocator adds this many, and each unit takes memory here.
  constexpr std::int64_t most_explained = 100'000;
  explain(std::clamp<std::int64_t>(counter.count, 0, most_explained), now);
  stale_ += static_cast<std::int64_t>(
      std::erase_if(counted_, [&](RoomId room) { return !rooms.contains(room); }));
  for (; !promises_.empty() && now >= promises_.front() + allocation_limit; ++stale_) {
    promises_.pop_front();
  }
  proposed_.clear();
  for (const RoomId room : rooms) {
    if (counted_.contains(room)) {
      continue;
    }
    if (!promises_.empty()) {
      promises_.pop_front();
      counted_.insert(room);
    } else if (std::ssize(counted_) + std::ssize(proposed_) < counter.capacity) {
      proposed_.insert(room);
    }
  }
  return std::ssize(proposed_) - stale_;
}

void RoomCounter::confirm() {
  counted_.merge(proposed_);
  stale_ = 0;
}

bool RoomCounter::is_settled(std::int64_t count, const std::set<RoomId>& rooms) const {
  return counted_ == rooms && explained() == count && count == std::ssize(rooms);
}

}  // namespace chicane
