#pragma once

#include "shared/physics/vehicle/tyre_rig.hpp"

namespace chicane::lab {

/// PAC2002 with combined slip as the book prints it, in doubles and with the C library's
/// functions. It shares no code with the simulation, and is the measure for it.
Vector2<double> textbook_force_n(const MagicFormula<float>& f, const TyrePoint& point);

}  // namespace chicane::lab
