#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace chicane {

/// How many slips of the hand lie between two words: a letter added, dropped, changed, or swapped
/// with the next. It costs the product of their lengths.
inline std::size_t edit_distance(std::string_view typed, std::string_view known) {
  const std::size_t width = known.size() + 1;
  std::vector<std::size_t> table((typed.size() + 1) * width);
  // Between the first `t` letters of one and the first `k` of the other.
  const auto distance = [&](std::size_t t, std::size_t k) -> std::size_t& {
    return table[t * width + k];
  };
  for (std::size_t t = 0; t <= typed.size(); ++t) {
    for (std::size_t k = 0; k <= known.size(); ++k) {
      if (t == 0 || k == 0) {
        distance(t, k) = t + k;
        continue;
      }
      const std::size_t changed = distance(t - 1, k - 1) + (typed[t - 1] == known[k - 1] ? 0 : 1);
      distance(t, k) = std::min({changed, distance(t - 1, k) + 1, distance(t, k - 1) + 1});
      if (t > 1 && k > 1 && typed[t - 1] == known[k - 2] && typed[t - 2] == known[k - 1]) {
        distance(t, k) = std::min(distance(t, k), distance(t - 2, k - 2) + 1);
      }
    }
  }
  return table.back();
}

}  // namespace chicane
