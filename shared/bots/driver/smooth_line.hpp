// The line of least curvature through a closed corridor.
//
// Where such a line is clear of the edges, its curvature changes linearly with distance. So each
// point in turn is moved until its curvature is the mean of its neighbours', first on a coarse grid
// and then on finer ones. The method is that of Rémi Coulom's K1999 driver.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "shared/physics/math/vector.hpp"

namespace chicane {

/// How many evenly spaced gates a corridor of this length is to have.
std::size_t gate_count(float length_m);

/// A cross-section that the line passes through, between two offsets.
struct LineGate {
  Vector2<double> centre_m;
  Vector2<double> left;
  double low_m;
  double high_m;
};

/// The line's offset at each gate.
std::vector<double> smooth_line(std::span<const LineGate> gates);

}  // namespace chicane
