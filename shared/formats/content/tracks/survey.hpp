// A track as measured points, which is what CSV files and maps hold.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/track_options.hpp"

namespace chicane {

/// A street corner that a map draws as one point.
inline constexpr double street_corner_reach_m = 15;

struct SurveyPoint {
  Position place_m{};
  double left_m = 0;
  double right_m = 0;
  double bank = 0;  // The rise for each metre to the left.
};

/// There is at least one point, and every number is finite.
Result<Outline> outline_of_survey(const std::vector<SurveyPoint>& points, const PointName& name_of,
                                  ImportLog& log);

}  // namespace chicane
