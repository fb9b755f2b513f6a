// Experiments on the simulation. Each runs the real step, and measures figures against limits.
#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/tools/lab/test_roads.hpp"
#include "shared/tools/plot/chart.hpp"

namespace chicane::lab {

struct Figure {
  std::string name;  // Ends in its unit.
  double value = 0;
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  bool passed() const { return value >= low && value <= high; }
};

struct Report {
  std::vector<Figure> figures;
  Chart chart;

  void at_most(std::string name, double value, double high) {
    figures.push_back({.name = std::move(name), .value = value, .high = high});
  }
  void at_least(std::string name, double value, double low) {
    figures.push_back({.name = std::move(name), .value = value, .low = low});
  }
  void between(std::string name, double value, double low, double high) {
    figures.push_back({std::move(name), value, low, high});
  }
  /// Within a share of the expected value, either way.
  void near(std::string name, double value, double expected, double share) {
    const double margin = std::abs(expected) * share;
    between(std::move(name), value, expected - margin, expected + margin);
  }

  void exactly(std::string name, double value, double expected) {
    between(std::move(name), value, expected, expected);
  }
};

struct Experiment {
  std::string_view name;
  // It has one of these. Most build a road of their own.
  Report (*on_test_road)() = nullptr;
  Result<Report> (*on_circuit)(const TrackRef& circuit) = nullptr;

  /// An error says why the circuit does not suit it.
  Result<Report> run(const TrackRef& circuit) const {
    return on_circuit != nullptr ? on_circuit(circuit) : on_test_road();
  }
};

std::span<const Experiment> experiments();

}  // namespace chicane::lab
