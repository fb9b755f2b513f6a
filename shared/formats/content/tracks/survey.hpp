// A track as measured points, which is what CSV and GeoJSON files hold.
#pragma once

#include <string>
#include <vector>

#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/outline.hpp"

namespace chicane {

struct SurveyPoint {
  Position place_m{};
  double left_m = 0;
  double right_m = 0;
  double bank = 0;  // The rise for each metre to the left.
};

/// There is at least one point, and every number is finite.
Result<Outline> outline_of_survey(const std::vector<SurveyPoint>& points, const PointName& name_of,
                                  std::vector<std::string>& warnings);

}  // namespace chicane
