// The road between pairs of points on its two edges.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/survey.hpp"

namespace chicane {

struct BoundsPair {
  Position right_m{};
  Position left_m{};
};

/// The pairs are in the direction of racing. There is at least one, and every number is finite.
Result<Outline> outline_of_bounds(const std::vector<BoundsPair>& pairs, const PointName& name_of,
                                  ImportLog& log);

}  // namespace chicane
