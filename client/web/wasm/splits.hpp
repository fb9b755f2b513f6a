// When a car reached each point of the road, so that another can be told how far behind it is.
#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

namespace chicane {

class Splits {
 public:
  /// The least that lies between two marks. Times in between are interpolated.
  struct Spacing {
    double distance_m = 0;
    double time_s = 0;
  };

  Splits() = default;
  explicit Splits(Spacing spacing) : spacing_(spacing) {}

  /// Only ground that is new counts.
  void pass(double distance_m, double time_s) {
    if (!marks_.empty() && distance_m <= marks_.back().distance_m) {
      return;
    }
    // The last mark moves with the car until it is far enough from the one before.
    const std::size_t count = marks_.size();
    if (count >= 2 && are_close(marks_[count - 2], marks_[count - 1])) {
      marks_.pop_back();
    }
    marks_.push_back({distance_m, time_s});
  }

  void forget_before(double distance_m) {
    while (!marks_.empty() && marks_.front().distance_m < distance_m) {
      marks_.pop_front();
    }
  }

  /// Nothing for a point that was not passed, or has been forgotten.
  std::optional<double> time_at(double distance_m) const {
    const auto after = std::ranges::lower_bound(marks_, distance_m, {}, &Mark::distance_m);
    if (after == marks_.begin() || after == marks_.end()) {
      return std::nullopt;
    }
    const Mark& before = *std::prev(after);
    const double share = (distance_m - before.distance_m) / (after->distance_m - before.distance_m);
    return std::lerp(before.time_s, after->time_s, share);
  }

 private:
  struct Mark {
    double distance_m = 0;
    double time_s = 0;
  };

  bool are_close(const Mark& first, const Mark& second) const {
    return second.distance_m - first.distance_m < spacing_.distance_m ||
           second.time_s - first.time_s < spacing_.time_s;
  }

  Spacing spacing_{.distance_m = 5};
  std::deque<Mark> marks_;  // With rising distances.
};

}  // namespace chicane
