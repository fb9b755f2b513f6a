#pragma once

#include <bit>
#include <utility>
#include <vector>

namespace chicane {

/// Empties a queue that fills again and again. It is left with room for as many, so that it need
/// not grow step by step each time.
template <class Item>
std::vector<Item> take_all(std::vector<Item>& queue) {
  if (queue.empty()) {
    return {};
  }
  std::vector<Item> taken = std::exchange(queue, {});
  queue.reserve(std::bit_ceil(taken.size()));
  return taken;
}

}  // namespace chicane
