// A shape factor under 1 gives a curve with no peak, which physics revision 1 does not accept.
#pragma once

#include <string>
#include <vector>

#include "shared/physics/vehicle/tyre_spec.hpp"

namespace chicane {

/// Replaces each such curve by the nearest one with a shape factor of 1 and the same stiffness. A
/// warning says how near that is.
void fit_flat_curves(MagicFormula<double>& f, std::vector<std::string>& warnings);

}  // namespace chicane
