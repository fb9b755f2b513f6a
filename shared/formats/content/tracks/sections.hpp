// A centre line made of straights and arcs. It starts at the origin and heads along x.
#pragma once

#include <vector>

#include "shared/formats/content/tracks/curve.hpp"

namespace chicane {

struct Section {
  double length_m = 0;
  double turn_deg = 0;  // To the left.
  bool fits = false;    // A straight whose length may change to close the lap.
};

/// The stations are those at which the sections begin.
Result<Curve> curve_along(std::vector<Section> sections);

/// A curve that was made to close, and how far from its start the sections ended.
struct ForcedCurve {
  Curve curve;
  double gap_m = 0;
  double kink_deg = 0;
};

/// For sections that were not made for us, so that the caller judges whether they close.
Result<ForcedCurve> force_curve_along(const std::vector<Section>& sections);

}  // namespace chicane
