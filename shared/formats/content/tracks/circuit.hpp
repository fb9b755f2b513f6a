#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

inline constexpr std::size_t max_via_names = 32;

/// One of the closed laps that a file holds, for the user to choose from.
struct Circuit {
  std::size_t number = 1;
  std::string name;
  double length_m = 0;
  std::vector<std::string> via;  // Its named pieces that some other lap does without.
  std::vector<Plan> sketch;      // Its shape in metres, in the direction of racing.
};

}  // namespace chicane
