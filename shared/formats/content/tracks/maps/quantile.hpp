#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace chicane {

/// The value that this share of the others lie under, or 0 if there are none. Of two in the middle
/// it takes the lower.
inline double quantile(std::vector<double> values, double share) {
  if (values.empty()) {
    return 0;
  }
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

}  // namespace chicane
