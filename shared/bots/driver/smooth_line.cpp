#include "shared/bots/driver/smooth_line.hpp"

#include <algorithm>

namespace chicane {
namespace {

using Point = Vector2<double>;

/// Fine enough for a hairpin. On a much finer grid, the sweeps would leave a kink at its apex.
constexpr float gate_spacing_m = 2.5F;
/// Bounds the time and memory that the longest track takes.
constexpr float most_gates = 100'000;

constexpr std::size_t coarsest_stride = 16;
/// Each grid has only to mend what the coarser one could not see.
constexpr int sweeps_per_grid = 120;

/// Of the circle through three points, positive to the left.
double curvature_per_m(Point a, Point b, Point c) {
  const double sides_m3 = sqrt(dot(b - a, b - a) * dot(c - b, c - b) * dot(c - a, c - a));
  return 2 * cross(b - a, c - b) / max(sides_m3, 1e-9);
}

class Line {
 public:
  explicit Line(std::span<const LineGate> gates)
      : gates_(gates), offsets_m_(gates.size()), points_m_(gates.size()) {
    for (std::size_t i = 0; i < gates.size(); ++i) {
      move(i, (gates[i].low_m + gates[i].high_m) / 2);
    }
  }

  /// Smooths every `step`th point, against neighbours that are on the grid of `stride`.
  void sweep(std::size_t first, std::size_t step, std::size_t stride) {
    const std::size_t count = gates_.size();
    for (std::size_t i = first; i < count; i += step) {
      const Point before = at(i + count - stride);
      const Point after = at(i + stride);
      const double behind_m = length(points_m_[i] - before);
      const double ahead_m = length(after - points_m_[i]);
      const double share = behind_m / max(behind_m + ahead_m, 1e-9);
      // A point that is new to the grid is nowhere near its place yet, so it has no say.
      const bool is_new = step != stride;
      const std::size_t reach = stride + step;
      const double wanted_per_m =
          lerp(curvature_per_m(at(i + count - reach), before, is_new ? after : points_m_[i]),
               curvature_per_m(is_new ? before : points_m_[i], after, at(i + reach)), share);
      bend(i, before, after, wanted_per_m * behind_m * ahead_m / 2);
    }
  }

  const std::vector<double>& offsets_m() const { return offsets_m_; }

 private:
  Point at(std::size_t index) const { return points_m_[index % points_m_.size()]; }

  /// Puts a point this far to the right of the chord between its neighbours.
  void bend(std::size_t index, Point before, Point after, double bulge_m) {
    // On a coarse grid a hairpin's chord can run along the gate, which then says nothing.
    constexpr double least_crossing = 0.2;
    const LineGate& gate = gates_[index];
    const Point chord = normalised(after - before);
    const double crossing = cross(chord, gate.left);
    if (crossing > least_crossing) {
      move(index, (cross(gate.centre_m - before, chord) - bulge_m) / crossing);
    }
  }

  void move(std::size_t index, double offset_m) {
    const LineGate& gate = gates_[index];
    offsets_m_[index] = clamp(offset_m, gate.low_m, gate.high_m);
    points_m_[index] = gate.centre_m + gate.left * offsets_m_[index];
  }

  std::span<const LineGate> gates_;
  std::vector<double> offsets_m_;
  std::vector<Point> points_m_;
};

}  // namespace

std::size_t gate_count(float length_m) {
  const auto wanted = static_cast<std::size_t>(min(length_m / gate_spacing_m, most_gates));
  return std::max<std::size_t>(wanted / coarsest_stride + 1, 4) * coarsest_stride;
}

std::vector<double> smooth_line(std::span<const LineGate> gates) {
  Line line(gates);
  for (std::size_t stride = coarsest_stride; stride > 0; stride /= 2) {
    if (stride < coarsest_stride) {
      line.sweep(stride, 2 * stride, stride);
    }
    for (int i = 0; i < sweeps_per_grid; ++i) {
      line.sweep(0, stride, stride);
    }
  }
  return line.offsets_m();
}

}  // namespace chicane
