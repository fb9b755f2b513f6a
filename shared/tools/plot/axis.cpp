#include "shared/tools/plot/axis.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "shared/tools/plot/svg.hpp"

namespace chicane {
namespace {

/// Far enough inside a double's range that differences and margins stay finite.
constexpr double largest = 1e150;

/// Values nearer to each other than this share of their size are drawn as one level.
constexpr double least_spread = 1e-9;

bool is_showable(double value, bool logarithmic) {
  return std::abs(value) < largest && (!logarithmic || value > 1 / largest);
}

std::string label_of(double value, double step) {
  if (value == 0) {
    return "0";
  }
  if (step < 1e-5 || step >= 1e6) {
    return fmt::format("{:.12g}", value);
  }
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 0.01)));
  return fmt::format("{:.{}f}", value, decimals);
}

}  // namespace

void Extent::include(double value) {
  if (is_showable(value, logarithmic)) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
}

Axis::Axis(const Extent& extent, double margin, int most_ticks) : logarithmic_(extent.logarithmic) {
  if (extent.low <= extent.high) {
    low_ = logarithmic_ ? std::log10(extent.low) : extent.low;
    high_ = logarithmic_ ? std::log10(extent.high) : extent.high;
  }
  const double size = std::max(std::abs(low_), std::abs(high_));
  double extra = (high_ - low_) * margin;
  if (high_ - low_ <= std::max(size * least_spread, 1 / largest)) {
    extra = size > 1 / largest && !logarithmic_ ? size / 10 : 1;
  }
  low_ -= extra;
  high_ += extra;
  if (!logarithmic_) {
    mark_evenly(low_, high_, most_ticks);
  } else if (high_ - low_ < 1) {
    mark_evenly(std::pow(10.0, low_), std::pow(10.0, high_), most_ticks);
  } else {
    mark_decades(most_ticks);
  }
}

bool Axis::can_show(double value) const {
  return is_showable(value, logarithmic_);
}

double Axis::share(double value) const {
  return ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_);
}

void Axis::mark_evenly(double low, double high, int most_ticks) {
  constexpr double slack = 1e-6;
  const double step = round_step((high - low) / most_ticks);
  const auto last = std::llround(std::floor(high / step + slack));
  for (auto count = std::llround(std::ceil(low / step - slack)); count <= last; ++count) {
    const double value = static_cast<double>(count) * step;
    ticks_.push_back({share(value), label_of(value, step)});
  }
}

void Axis::mark_decades(int most_ticks) {
  const int stride = static_cast<int>((high_ - low_) / most_ticks) + 1;
  const bool with_steps = (high_ - low_) * 3 <= most_ticks;
  for (auto power = static_cast<int>(std::floor(low_)); power <= high_; ++power) {
    for (const int factor : {1, 2, 5}) {
      const double value = factor * std::pow(10.0, power);
      if (power % stride == 0 && (factor == 1 || with_steps) && abs(share(value) - 0.5) < 0.501) {
        ticks_.push_back({share(value), fmt::format("{:g}", value)});
      }
    }
  }
}

}  // namespace chicane
