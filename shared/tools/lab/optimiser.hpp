// The matrix adaptation evolution strategy (Beyer and Sendhoff, 2017): CMA-ES without its
// eigendecomposition. It needs no gradient, so the cost may jump, as it does at a contact. One seed
// gives the same search on every machine.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace chicane::lab {

struct Search {
  std::size_t dimensions = 0;
  std::uint32_t generations = 0;
  std::uint64_t seed = 0;
};

using CostFunction = std::function<float(std::span<const float> point)>;

/// The cheapest point that it tried. It starts at the origin, with steps of about 1.
std::vector<float> minimise(const CostFunction& cost_of, const Search& search);

}  // namespace chicane::lab
