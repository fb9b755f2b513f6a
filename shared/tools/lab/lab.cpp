#include "shared/tools/lab/lab.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "shared/tools/lab/experiments.hpp"

namespace chicane::lab {

void Report::at_most(std::string name, double value, double high) {
  figures.push_back({.name = std::move(name), .value = value, .high = high});
}

void Report::at_least(std::string name, double value, double low) {
  figures.push_back({.name = std::move(name), .value = value, .low = low});
}

void Report::between(std::string name, double value, double low, double high) {
  figures.push_back({std::move(name), value, low, high});
}

void Report::near(std::string name, double value, double expected, double share) {
  const double margin = std::abs(expected) * share;
  between(std::move(name), value, expected - margin, expected + margin);
}

void Report::exactly(std::string name, double value, double expected) {
  between(std::move(name), value, expected, expected);
}

std::span<const Experiment> experiments() {
  static constexpr auto all = std::to_array<Experiment>({
      {"frame-rate", frame_rate},
      {"clock", clock},
      {"heun", heun},
      {"rough-15hz", rough_15hz},
      {"landing", landing},
      {"magic-formula", magic_formula},
      {"budget-tyre", budget_tyre},
      {"standstill", standstill},
      {"launch", launch},
      {"temperature", temperature},
      {"relaxation", relaxation},
      {"breakaway", breakaway},
      {"surfaces", surfaces},
      {"weight-transfer", weight_transfer},
      {"abs", anti_lock},
      {"drift", drift},
      {"kerbs", kerbs},
      {"real-car", real_car},
      {"downforce", downforce},
      {"slipstream", slipstream},
      {"boost", boost},
      {"tunnelling", tunnelling},
      {"impact", impact},
      {"damage", damage},
  });
  return all;
}

}  // namespace chicane::lab
