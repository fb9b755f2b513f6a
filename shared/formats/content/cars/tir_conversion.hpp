// From the coefficients that a .tir file states to the plain PAC2002 set that is simulated. The
// equations are those of Pacejka's "Tire and Vehicle Dynamics", chapter 4.
#pragma once

#include <string>
#include <vector>

#include "shared/formats/content/cars/tir_properties.hpp"
#include "shared/physics/vehicle/tyre_spec.hpp"

namespace chicane {

enum class TirVersion { mf52, mf61, mf62 };

/// Multiplies in the scaling factors and the inflation pressure, which is exact, and fits the
/// terms of version 6 to those of 5.2, which is not. The nominal load stays in the file's unit.
/// Warnings name whatever was approximated or dropped.
MagicFormula<double> convert_coefficients(TirProperties& file, TirVersion version,
                                          std::vector<std::string>& warnings);

}  // namespace chicane
