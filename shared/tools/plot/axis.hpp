// A chart's axis: a range that holds the data, and round numbers to mark on it.
#pragma once

#include <limits>
#include <string>
#include <vector>

namespace chicane {

/// The extremes of the values that an axis can show.
struct Extent {
  bool logarithmic = false;
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value);
};

struct AxisTick {
  double share = 0;
  std::string label;
};

class Axis {
 public:
  /// The axis is longer than the extent by `margin`, a share of it, at each end.
  Axis(const Extent& extent, double margin, int most_ticks);

  /// False for what is not finite, and for 0 or less on a logarithmic axis.
  bool can_show(double value) const;
  /// From 0 at the axis's low end to 1 at its high end.
  double share(double value) const;
  const std::vector<AxisTick>& ticks() const { return ticks_; }

 private:
  void mark_evenly(double low, double high, int most_ticks);
  void mark_decades(int most_ticks);

  bool logarithmic_;
  double low_ = 0;  // These two are logarithms on a logarithmic axis.
  double high_ = 1;
  std::vector<AxisTick> ticks_;
};

}  // namespace chicane
